package dev.typedmx.codegen.compiler;

import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Messager;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** Finds each use of a subclass's annotation, and prints the problems that it had. */
public abstract class GeneratingProcessor extends AbstractProcessor {
  /** The option that names the folder of input files. */
  public static final String DIR = "typedmx.dir";

  private final int maxMessages;

  /** Prints at most so many messages for one use. */
  protected GeneratingProcessor(int maxMessages) {
    this.maxMessages = maxMessages;
  }

  /** Writes what one use asks for, or fills its report. */
  protected abstract void generate(AnnotationUse use);

  @Override
  public final SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public final boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    for (TypeElement annotation : annotations) {
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        element.getAnnotationMirrors().stream()
            .filter(mirror -> mirror.getAnnotationType().asElement().equals(annotation))
            .forEach(mirror -> process(element, mirror));
      }
    }
    return false;
  }

  private void process(Element element, AnnotationMirror mirror) {
    AnnotationUse use = new AnnotationUse(processingEnv, element, mirror);
    generate(use);
    Messager messager = processingEnv.getMessager();
    use.report().messages().stream()
        .limit(maxMessages)
        .forEach(message -> messager.printMessage(Diagnostic.Kind.ERROR, message, element, mirror));
  }
}
