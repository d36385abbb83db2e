package dev.typedmx.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.JavaFile;
import dev.typedmx.codegen.index.MethodIndex;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.writing.ApiWriter;
import dev.typedmx.codegen.writing.CoverageWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/** Generates the API that {@code @GenerateApi} asks for. It never loads native code. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.typedmx.GenerateApi")
@SupportedOptions({ApiProcessor.DIR, ApiProcessor.COVERAGE, ApiProcessor.SPEC, ApiProcessor.LAYER})
public final class ApiProcessor extends AbstractProcessor {
  static final String DIR = "typedmx.dir";
  static final String COVERAGE = "typedmx.coverage";
  static final String SPEC = "typedmx.spec";
  static final String LAYER = "typedmx.layer";

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    for (TypeElement annotation : annotations) {
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        for (AnnotationMirror use : element.getAnnotationMirrors()) {
          if (use.getAnnotationType().asElement().equals(annotation)) {
            generate(element, use);
          }
        }
      }
    }
    return false;
  }

  private void generate(Element element, AnnotationMirror use) {
    String dir = processingEnv.getOptions().get(DIR);
    InputFiles files = new InputFiles(dir == null ? null : Path.of(dir), processingEnv.getFiler());
    Report report = new Report();
    ApiRequest.of(element, use, processingEnv.getElementUtils())
        .map(request -> request.with(processingEnv.getOptions()))
        .flatMap(request -> ApiReader.read(request, files, report))
        .ifPresent(api -> write(api, element, report));
    for (String message : report.messages()) {
      processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, message, element, use);
    }
  }

  private void write(Api api, Element origin, Report report) {
    TypeElement scope = processingEnv.getElementUtils().getTypeElement("dev.typedmx.Scope");
    for (JavaFile file : ApiWriter.write(api, scope)) {
      String prefix = file.packageName().isEmpty() ? "" : file.packageName() + ".";
      String name = prefix + file.typeSpec().name();
      try (Writer out = processingEnv.getFiler().createSourceFile(name, origin).openWriter()) {
        out.write(ApiWriter.asciiSource(file));
      } catch (IOException e) {
        String fix = "remove the class of that name, or rename this one in an override";
        report.add(name, Problem.UNWRITABLE, e, fix);
      }
    }
    try (OutputStream out = openCoverage(api.layout(), origin)) {
      out.write(CoverageWriter.write(api).getBytes(UTF_8));
    } catch (IOException | InvalidPathException e) {
      report.add("The coverage report", Problem.UNWRITABLE, e, "check -A" + COVERAGE);
    }
    if (api.layout().rootIsScope()) {
      try {
        new MethodIndex(api, processingEnv.getElementUtils())
            .writeTo(processingEnv.getFiler(), origin);
      } catch (IOException e) {
        report.add("The index", Problem.UNWRITABLE, e, "give each scope packages of its own");
      }
    }
  }

  private OutputStream openCoverage(Layout layout, Element origin) throws IOException {
    String path = processingEnv.getOptions().get(COVERAGE);
    if (path != null) {
      return Files.newOutputStream(Path.of(path));
    }
    String name = layout.rootType() + "-coverage.tsv";
    return processingEnv
        .getFiler()
        .createResource(StandardLocation.SOURCE_OUTPUT, layout.rootPackage(), name, origin)
        .openOutputStream();
  }
}
