package dev.typedmx.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;

/**
 * One use of {@code @GenerateApi}.
 *
 * @param packageName the package of the annotated element
 */
public record ApiRequest(String spec, List<String> overrides, String packageName, String name) {
  /** Nothing if a value is missing or of the wrong type, which the compiler reports. */
  static Optional<ApiRequest> of(Element element, AnnotationMirror annotation, Elements elements) {
    Map<String, Object> values = new HashMap<>();
    annotation
        .getElementValues()
        .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
    List<String> overrides = new ArrayList<>();
    Object listed = values.getOrDefault("overrides", List.of());
    for (Object item : listed instanceof List<?> list ? list : List.of(listed)) {
      overrides.add(String.valueOf(item instanceof AnnotationValue v ? v.getValue() : item));
    }
    String packageName = elements.getPackageOf(element).getQualifiedName().toString();
    return values.get("spec") instanceof String spec && values.get("name") instanceof String name
        ? Optional.of(new ApiRequest(spec, List.copyOf(overrides), packageName, name))
        : Optional.empty();
  }

  /** This request with the other spec and the further override files that compiler options name. */
  ApiRequest with(Map<String, String> options) {
    List<String> files = new ArrayList<>(overrides);
    Optional.ofNullable(options.get(ApiProcessor.LAYER))
        .ifPresent(layer -> files.addAll(List.of(layer.split(",", -1))));
    String otherSpec = options.get(ApiProcessor.SPEC);
    return new ApiRequest(
        otherSpec == null ? spec : otherSpec, List.copyOf(files), packageName, name);
  }
}
