package dev.typedmx.codegen.facts;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;

/**
 * The checks, remedies and traits of each operator that has any, and the groups of operators.
 *
 * @param byOperator by the operator's own name
 */
public record Guards(SortedMap<String, Guarded> byOperator, Groups groups) {
  /**
   * Those of one operator.
   *
   * @param names its own name, then its aliases
   * @param checks in the order in which they run: those that wait come last
   * @param remedies in the order in which they are tried
   * @param routes the last is used
   */
  public record Guarded(
      List<String> names,
      List<Check> checks,
      List<Answer> remedies,
      Set<Trait> traits,
      List<PackedRoute> routes) {}

  /** An operator's checks, which may be none. */
  public List<Check> of(String operator) {
    Guarded guarded = byOperator.get(operator);
    return guarded == null ? List.of() : guarded.checks();
  }
}
