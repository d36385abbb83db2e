package dev.typedmx.codegen.model;

import java.util.List;
import java.util.Map;

/**
 * The lines of each {@code @ShapeRule}.
 *
 * @param byMethod by {@link Method#id}, for every method
 * @param byOperator by its own name, for each operator that has a rule
 * @param coverage a row for each method, unless the overrides have no rules at all
 */
public record ShapeRules(
    Map<String, List<String>> byMethod,
    Map<String, List<String>> byOperator,
    List<CoverageRow> coverage) {
  /** The registry of those rows in the coverage report. */
  public static final String REGISTRY = "shapeRules";

  public List<String> of(Method method) {
    return byMethod.getOrDefault(method.id(), List.of());
  }
}
