package dev.typedmx.codegen.checker;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Claims {@code @Shaped}, which {@code -Xlint:processing} would otherwise warn of. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.typedmx.Shaped")
public final class ShapedProcessor extends AbstractProcessor {
  /** Made by the compiler. */
  public ShapedProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // It is ours, and no other processor reads it.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return true;
  }
}
