package dev.typedmx.codegen.guards;

import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.facts.Answer;
import dev.typedmx.codegen.facts.Check;
import dev.typedmx.codegen.facts.Guards;
import dev.typedmx.codegen.facts.Guards.Guarded;
import dev.typedmx.codegen.facts.PackedRoute;
import dev.typedmx.codegen.facts.Trait;
import dev.typedmx.codegen.overrides.GuardEntry;
import dev.typedmx.codegen.overrides.Overrides;
import dev.typedmx.codegen.overrides.RemedyEntry;
import dev.typedmx.codegen.overrides.TraitEntry;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.SortedMap;
import java.util.TreeMap;

/** Works out each operator's checks, remedies and traits. */
public final class GuardResolver {
  private final Selection selection;
  private final String home;
  private final Report report;
  private final SortedMap<String, Guarded> guarded = new TreeMap<>();

  private GuardResolver(Spec spec, String home, Report report) {
    this.selection = new Selection(spec, report);
    this.home = home;
    this.report = report;
  }

  /**
   * Applies each entry to the operators that it selects.
   *
   * @param home the package to which the names of hand-written methods are relative
   */
  public static Guards resolve(Spec spec, Overrides overrides, String home, Report report) {
    GuardResolver resolver = new GuardResolver(spec, home, report);
    for (int i = 0; i < overrides.guards().size(); i++) {
      resolver.add(overrides.guards().get(i), i < overrides.adaptation().guards());
    }
    for (int i = 0; i < overrides.remedies().size(); i++) {
      resolver.add(overrides.remedies().get(i), i < overrides.adaptation().remedies());
    }
    for (int i = 0; i < overrides.traits().size(); i++) {
      resolver.add(overrides.traits().get(i), i < overrides.adaptation().traits());
    }
    for (Guarded operator : resolver.guarded.values()) {
      operator.checks().sort(Comparator.comparing(Check::readsValues));
      operator.remedies().sort(Comparator.comparing(Answer::kind));
    }
    return new Guards(
        resolver.guarded, GroupResolver.resolve(resolver.selection, overrides, report));
  }

  private void add(GuardEntry entry, boolean excused) {
    for (Declaration operator : selection.of(entry.selector(), entry.where(), excused)) {
      for (GuardEntry.Rule rule : entry.rules()) {
        try {
          Check check = RuleCompiler.compile(rule, operator, entry.definitions(), home);
          of(operator).checks().add(check);
        } catch (BadRule e) {
          report.add(rule.where(), Problem.BAD_RULE, operator.name(), e.fault, e.fix);
        }
      }
    }
  }

  private void add(RemedyEntry entry, boolean excused) {
    String method = entry.by() == null || home.isEmpty() ? entry.by() : home + "." + entry.by();
    for (Declaration operator : selection.of(entry.selector(), entry.where(), excused)) {
      try {
        String condition =
            RuleCompiler.allOf(entry.conditions(), operator, entry.definitions(), home);
        of(operator).remedies().add(new Answer(entry.kind(), condition, method));
      } catch (BadRule e) {
        report.add(entry.where(), Problem.BAD_RULE, operator.name(), e.fault, e.fix);
      }
    }
  }

  private void add(TraitEntry entry, boolean excused) {
    for (Declaration operator : selection.of(entry.selector(), entry.where(), excused)) {
      of(operator).traits().addAll(entry.traits());
      PackedRoute route = entry.packed();
      if (route != null) {
        of(operator).routes().add(route.of(operator.name()));
        for (String argument : route.arguments()) {
          String key = argument.split(":", -1)[0];
          if (argument.contains(":")
              && operator.arguments().stream().noneMatch(a -> a.name().equals(key))) {
            report.add(
                entry.where(),
                Problem.BAD_RULE,
                operator.name(),
                "packs " + key + ", which is no parameter",
                "use a native name");
          }
        }
      }
    }
  }

  private Guarded of(Declaration operator) {
    return guarded.computeIfAbsent(
        operator.name(),
        name ->
            new Guarded(
                operator.names(),
                new ArrayList<>(),
                new ArrayList<>(),
                EnumSet.noneOf(Trait.class),
                new ArrayList<>()));
  }
}
