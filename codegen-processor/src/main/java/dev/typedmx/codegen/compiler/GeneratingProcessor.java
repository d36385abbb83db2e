package dev.typedmx.codegen.compiler;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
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

  private final String annotation;
  private final int maxMessages;
  private final Set<String> written = new HashSet<>();

  /** Acts on the annotation of this name, and prints at most so many messages for one use. */
  protected GeneratingProcessor(String annotation, int maxMessages) {
    this.annotation = annotation;
    this.maxMessages = maxMessages;
  }

  /** Writes what one use asks for, or fills its report. */
  protected abstract void generate(AnnotationUse use);

  @Override
  public final SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  /**
   * Claims the annotations that it supports, or {@code -Xlint:processing} would warn of them. One
   * that is not TypedMX's is claimed only while it stands on nothing but generated classes.
   */
  @Override
  @SuppressWarnings("DoNotClaimAnnotations")
  public final boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    Set<Element> users = new LinkedHashSet<>();
    boolean claims = true;
    for (TypeElement type : annotations) {
      Set<? extends Element> annotated = round.getElementsAnnotatedWith(type);
      if (type.getQualifiedName().toString().startsWith(annotation)) {
        users.addAll(annotated);
      } else {
        claims &= annotated.stream().allMatch(this::isGenerated);
      }
    }
    for (Element element : users) {
      element.getAnnotationMirrors().stream()
          .flatMap(this::uses)
          .forEach(mirror -> process(element, mirror));
    }
    return claims;
  }

  private boolean isGenerated(Element element) {
    return element instanceof TypeElement type
        && written.contains(type.getQualifiedName().toString());
  }

  /** A repeated annotation stands in its nested container. */
  private Stream<AnnotationMirror> uses(AnnotationMirror mirror) {
    String name =
        ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
    if (!name.equals(annotation + ".List")) {
      return name.equals(annotation) ? Stream.of(mirror) : Stream.empty();
    }
    return mirror.getElementValues().values().stream()
        .flatMap(value -> AnnotationUse.items(value.getValue()))
        .filter(AnnotationMirror.class::isInstance)
        .map(AnnotationMirror.class::cast);
  }

  private void process(Element element, AnnotationMirror mirror) {
    AnnotationUse use = new AnnotationUse(processingEnv, element, mirror, written);
    generate(use);
    Messager messager = processingEnv.getMessager();
    use.report().messages().stream()
        .limit(maxMessages)
        .forEach(message -> messager.printMessage(Diagnostic.Kind.ERROR, message, element, mirror));
  }
}
