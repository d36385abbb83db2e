package dev.typedmx.codegen;

import dev.typedmx.codegen.compiler.AnnotationUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One use of {@code @GenerateApi}.
 *
 * @param packageName the package of the annotated element
 */
public record ApiRequest(String spec, List<String> overrides, String packageName, String name) {
  static Optional<ApiRequest> of(AnnotationUse use) {
    List<String> overrides = use.strings("overrides");
    return use.string("spec")
        .flatMap(
            spec ->
                use.string("name")
                    .map(name -> new ApiRequest(spec, overrides, use.packageName(), name)));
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
