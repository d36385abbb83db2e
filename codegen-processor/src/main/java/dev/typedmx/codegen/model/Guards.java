package dev.typedmx.codegen.model;

import java.util.List;
import java.util.SortedMap;

/**
 * The checks of each operator that has any.
 *
 * @param byOperator by the operator's own name
 */
public record Guards(SortedMap<String, Guarded> byOperator) {
  /**
   * One operator's checks.
   *
   * @param names its own name, then its aliases
   * @param checks in the order in which they run: those that wait come last
   */
  public record Guarded(List<String> names, List<Check> checks) {}

  /** An operator's checks, which may be none. */
  public List<Check> of(String operator) {
    Guarded guarded = byOperator.get(operator);
    return guarded == null ? List.of() : guarded.checks();
  }
}
