package dev.typedmx.codegen.symbol;

import com.google.auto.service.AutoService;
import dev.typedmx.codegen.InputFiles;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.writing.ApiWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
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

/** Generates the class that {@code @GenerateModel} asks for. It never loads native code. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.typedmx.GenerateModel")
@SupportedOptions(ModelProcessor.DIR)
public final class ModelProcessor extends AbstractProcessor {
  static final String DIR = "typedmx.dir";

  // A graph is written by a program, so one fault tends to repeat in each of its nodes.
  private static final int MAX_MESSAGES = 20;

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
    ModelRequest.of(element, use, processingEnv.getElementUtils())
        .flatMap(request -> ModelReader.read(request, files, report))
        .ifPresent(model -> write(model, element, report));
    List<String> messages = report.messages();
    for (String message : messages.subList(0, Math.min(messages.size(), MAX_MESSAGES))) {
      processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, message, element, use);
    }
  }

  private void write(ModelClass model, Element origin, Report report) {
    String name = model.type().canonicalName();
    try (Writer out = processingEnv.getFiler().createSourceFile(name, origin).openWriter()) {
      out.write(ApiWriter.asciiSource(ModelWriter.write(model)));
    } catch (IOException e) {
      report.add(name, Problem.UNWRITABLE, e, "give @GenerateModel a name that no class has");
    }
  }
}
