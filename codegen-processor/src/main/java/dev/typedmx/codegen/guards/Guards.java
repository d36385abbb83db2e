package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.overrides.Selector;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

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

  /**
   * Applies each entry to the operators that it selects.
   *
   * @param excused how many of the first entries may match nothing
   * @param home the package to which the names of hand-written checks are relative
   */
  public static Guards resolve(
      Spec spec, List<GuardEntry> entries, int excused, String home, Report report) {
    List<Declaration> operators =
        spec.entries().stream().filter(e -> e.registry() == Registry.OPERATORS).toList();
    SortedMap<String, Guarded> guarded = new TreeMap<>();
    for (int i = 0; i < entries.size(); i++) {
      GuardEntry entry = entries.get(i);
      List<Declaration> selected =
          operators.stream().filter(o -> entry.selector().select(o, o.name()).isPresent()).toList();
      if (i >= excused && patternsMatch(entry, operators, report) && selected.isEmpty()) {
        report.add(entry.where(), Problem.SELECTS_NOTHING);
      }
      for (Declaration operator : selected) {
        for (GuardEntry.Rule rule : entry.rules()) {
          try {
            Check check = RuleCompiler.compile(rule, operator, entry.definitions(), home);
            guarded
                .computeIfAbsent(
                    operator.name(), name -> new Guarded(operator.names(), new ArrayList<>()))
                .checks()
                .add(check);
          } catch (BadRule e) {
            report.add(rule.where(), Problem.BAD_RULE, operator.name(), e.fault, e.fix);
          }
        }
      }
    }
    guarded.values().forEach(g -> g.checks().sort(Comparator.comparing(Check::readsValues)));
    return new Guards(guarded);
  }

  /** An operator's checks, which may be none. */
  public List<Check> of(String operator) {
    Guarded guarded = byOperator.get(operator);
    return guarded == null ? List.of() : guarded.checks();
  }

  private static boolean patternsMatch(
      GuardEntry entry, List<Declaration> operators, Report report) {
    Selector selector = entry.selector();
    List<String> names = operators.stream().map(Declaration::name).toList();
    List<Glob> idle =
        Stream.concat(selector.operators().stream(), selector.except().stream())
            .filter(glob -> names.stream().allMatch(name -> glob.match(name).isEmpty()))
            .toList();
    idle.forEach(g -> report.noMatch(entry.where(), g.text(), "operator by its own name", names));
    return idle.isEmpty();
  }
}
