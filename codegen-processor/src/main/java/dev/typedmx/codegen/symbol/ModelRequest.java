package dev.typedmx.codegen.symbol;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;

/**
 * One use of {@code @GenerateModel}.
 *
 * @param packageName the package of the annotated element
 */
record ModelRequest(
    String symbol, String packageName, String name, List<String> inputs, List<String> outputs) {
  /** Nothing if a value is missing or of the wrong type, which the compiler reports. */
  static Optional<ModelRequest> of(Element element, AnnotationMirror use, Elements elements) {
    Map<String, Object> values = new HashMap<>();
    use.getElementValues()
        .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
    String packageName = elements.getPackageOf(element).getQualifiedName().toString();
    List<String> inputs = strings(values.getOrDefault("inputs", List.of()));
    List<String> outputs = strings(values.getOrDefault("outputs", List.of()));
    return values.get("symbol") instanceof String symbol
            && values.get("name") instanceof String name
        ? Optional.of(new ModelRequest(symbol, packageName, name, inputs, outputs))
        : Optional.empty();
  }

  /** How a message points at one of the annotation's elements. */
  static String where(String element) {
    return "@GenerateModel, " + element;
  }

  private static List<String> strings(Object listed) {
    List<?> items = listed instanceof List<?> list ? list : List.of(listed);
    return items.stream()
        .map(item -> String.valueOf(item instanceof AnnotationValue v ? v.getValue() : item))
        .toList();
  }
}
