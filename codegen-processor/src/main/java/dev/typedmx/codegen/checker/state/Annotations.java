package dev.typedmx.codegen.checker.state;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Reads annotations from mirrors, which works for class files too, and loads no class. */
public final class Annotations {
  private Annotations() {}

  /** The strings of an annotation's only member, if the element has that annotation. */
  public static Optional<List<String>> strings(Element element, String annotation) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (mirror.getAnnotationType().asElement() instanceof TypeElement type
          && type.getQualifiedName().contentEquals(annotation)) {
        return Optional.of(
            mirror.getElementValues().values().stream().flatMap(Annotations::strings).toList());
      }
    }
    return Optional.empty();
  }

  private static Stream<String> strings(AnnotationValue value) {
    return value.getValue() instanceof List<?> list
        ? list.stream().flatMap(entry -> strings((AnnotationValue) entry))
        : Stream.of(String.valueOf(value.getValue()));
  }
}
