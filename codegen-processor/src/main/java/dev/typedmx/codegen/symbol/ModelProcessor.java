package dev.typedmx.codegen.symbol;

import com.google.auto.service.AutoService;
import dev.typedmx.codegen.compiler.AnnotationUse;
import dev.typedmx.codegen.compiler.GeneratingProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;

/** Generates the class that {@code @GenerateModel} asks for. It never loads native code. */
@AutoService(Processor.class)
@SupportedAnnotationTypes({
  ModelProcessor.ANNOTATION,
  ModelProcessor.ANNOTATION + ".List",
  // It is on the generated classes.
  "org.jspecify.annotations.NullMarked"
})
@SupportedOptions(ModelProcessor.DIR)
public final class ModelProcessor extends GeneratingProcessor {
  static final String ANNOTATION = "dev.typedmx.GenerateModel";

  // A graph is written by a program, so one fault tends to repeat in each of its nodes.
  private static final int MAX_MESSAGES = 20;

  /** Made by the compiler. */
  public ModelProcessor() {
    super(ANNOTATION, MAX_MESSAGES);
  }

  @Override
  protected void generate(AnnotationUse use) {
    ModelRequest.of(use)
        .flatMap(request -> ModelReader.read(request, use.files(), this::library, use.report()))
        .map(ModelWriter::write)
        .ifPresent(file -> use.write(file, "give @GenerateModel a name that no class has"));
  }

  private Library library() {
    return Library.of(processingEnv.getElementUtils());
  }
}
