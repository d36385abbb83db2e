package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.model.Check;
import dev.typedmx.codegen.model.Guards;
import dev.typedmx.codegen.model.Guards.Guarded;
import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.overrides.GuardEntry;
import dev.typedmx.codegen.overrides.Selector;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compiles the rules of the guards for each operator. */
public final class GuardResolver {
  private GuardResolver() {}

  /**
   * Applies each entry to the operators that it selects.
   *
   * @param excused how many of the first entries may match nothing
   * @param home the package to which the names of hand-written checks are relative
   */
  public static Guards resolve(
      Spec spec, List<GuardEntry> entries, int excused, String home, Report report) {
    List<Declaration> operators = spec.entriesOf(Registry.OPERATORS);
    Set<String> names = spec.ownNames(Registry.OPERATORS);
    SortedMap<String, Guarded> guarded = new TreeMap<>();
    for (int i = 0; i < entries.size(); i++) {
      GuardEntry entry = entries.get(i);
      List<Declaration> selected =
          operators.stream().filter(o -> entry.selector().select(o, o.name()).isPresent()).toList();
      if (i >= excused && patternsMatch(entry, names, report) && selected.isEmpty()) {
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

  private static boolean patternsMatch(GuardEntry entry, Set<String> names, Report report) {
    Selector selector = entry.selector();
    List<Glob> globs =
        Stream.concat(selector.operators().stream(), selector.except().stream()).toList();
    return Glob.allMatch(globs, names, entry.where(), "operator by its own name", report);
  }
}
