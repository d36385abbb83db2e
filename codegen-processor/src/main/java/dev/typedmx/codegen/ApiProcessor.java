package dev.typedmx.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.JavaFile;
import dev.typedmx.codegen.compiler.AnnotationUse;
import dev.typedmx.codegen.compiler.GeneratingProcessor;
import dev.typedmx.codegen.index.MethodIndex;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.writing.ApiWriter;
import dev.typedmx.codegen.writing.CoverageWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import javax.annotation.processing.Processor;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** Generates the API that {@code @GenerateApi} asks for. It never loads native code. */
@AutoService(Processor.class)
@SupportedAnnotationTypes(ApiProcessor.ANNOTATION)
@SupportedOptions({ApiProcessor.DIR, ApiProcessor.COVERAGE, ApiProcessor.SPEC, ApiProcessor.LAYER})
public final class ApiProcessor extends GeneratingProcessor {
  static final String ANNOTATION = "dev.typedmx.GenerateApi";
  static final String COVERAGE = "typedmx.coverage";
  static final String SPEC = "typedmx.spec";
  static final String LAYER = "typedmx.layer";

  /** Made by the compiler. */
  public ApiProcessor() {
    super(ANNOTATION, Integer.MAX_VALUE);
  }

  @Override
  protected void generate(AnnotationUse use) {
    ApiRequest.of(use)
        .map(request -> request.with(processingEnv.getOptions()))
        .flatMap(request -> ApiReader.read(request, use.files(), use.report()))
        .ifPresent(api -> write(api, use));
  }

  private void write(Api api, AnnotationUse use) {
    TypeElement scope = processingEnv.getElementUtils().getTypeElement("dev.typedmx.Scope");
    for (JavaFile file : ApiWriter.write(api, scope)) {
      use.write(file, "remove the class of that name, or rename this one in an override");
    }
    ApiWriter.packageInfo(api.layout())
        .ifPresent(
            source ->
                use.write(
                    api.layout().apiPackage() + ".package-info",
                    source,
                    "remove that file, or the scope's \"description\""));
    Element origin = use.element();
    Report report = use.report();
    try (OutputStream out = openCoverage(api.layout(), origin)) {
      out.write(CoverageWriter.write(api).getBytes(UTF_8));
    } catch (IOException | InvalidPathException e) {
      report.add("The coverage report", Problem.UNWRITABLE, e, "check -A" + COVERAGE);
    }
    if (api.layout().rootIsScope()) {
      try {
        new MethodIndex(api).writeTo(processingEnv.getFiler(), origin);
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
