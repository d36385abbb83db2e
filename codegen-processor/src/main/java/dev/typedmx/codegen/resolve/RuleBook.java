package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.overrides.Rule;
import dev.typedmx.codegen.overrides.Selector;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Arity;
import dev.typedmx.codegen.spec.Convention;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the rules to one name after another, and remembers which parts of them found use. */
final class RuleBook {
  /** The forms of a name's methods, unless a rule skips it. */
  record Verdict(List<Form> forms, @Nullable String skipReason) {}

  private final List<Rule> rules;

  /** For each rule that selected anything, by its place: the arguments that those names have. */
  private final Map<String, Set<String>> reached = new HashMap<>();

  RuleBook(List<Rule> rules) {
    this.rules = rules;
  }

  Verdict apply(Declaration entry, String name) {
    Arity arity = entry.arity();
    boolean needsOut =
        entry.convention() == Convention.LEGACY
            && arity != null
            && arity.outputs() == 1
            && !arity.allocates();
    List<Form> forms = List.of(Form.of(entry.where(), Map.of(), needsOut ? Form.OUT : null));
    List<Rule> applied = new ArrayList<>();
    for (Rule rule : rules) {
      String star = rule.selector().select(entry, name).orElse(null);
      if (star != null) {
        applied.add(rule);
        forms =
            forms.stream()
                .flatMap(
                    form ->
                        form.isFinal()
                            ? Stream.of(form)
                            : rule.forms().stream().map(later -> form.then(later, star)))
                .toList();
      }
    }
    Set<String> keys = new HashSet<>();
    entry.arguments().forEach(argument -> keys.add(argument.name()));
    for (Form form : forms) {
      requireNonNullElse(form.inputs(), List.<Form.Slot>of()).forEach(s -> keys.addAll(s.names()));
      form.adds().forEach(added -> keys.add(added.argument().name()));
      Optional.ofNullable(form.builder()).ifPresent(rule -> keys.addAll(rule.adds().keySet()));
    }
    applied.forEach(
        rule -> reached.computeIfAbsent(rule.where(), w -> new HashSet<>()).addAll(keys));
    return new Verdict(
        forms, applied.stream().filter(Rule::skip).map(Rule::why).findFirst().orElse(null));
  }

  /**
   * Reports each pattern that matches no name, and each argument that no selected name has, from
   * the rule at {@code first} on.
   */
  void reportUnused(Spec spec, int first, Report report) {
    Map<Registry, Known> known = new EnumMap<>(Registry.class);
    for (Rule rule : rules.subList(first, rules.size())) {
      boolean allMatch =
          known
              .computeIfAbsent(
                  rule.selector().registry(), r -> new Known(spec.ownNames(r), spec.allNames(r)))
              .match(rule, report);
      Set<String> keys = reached.get(rule.where());
      if (keys == null) {
        if (allMatch) {
          report.add(rule.where(), Problem.SELECTS_NOTHING);
        }
        continue;
      }
      rule.forms().stream()
          .flatMap(form -> form.arguments().keySet().stream())
          .filter(key -> !keys.contains(key))
          .forEach(key -> report.noMatch(rule.where(), key, "argument of what it selects", keys));
    }
  }

  /** The names of one registry. */
  private record Known(Set<String> own, Set<String> all) {
    boolean match(Rule rule, Report report) {
      Selector selector = rule.selector();
      String kind = selector.registry().member();
      String where = rule.where();
      boolean match =
          Glob.allMatch(selector.operators(), own, where, kind + " by its own name", report);
      match &= Glob.allMatch(selector.names(), all, where, kind, report);
      match &= Glob.allMatch(selector.except(), all, where, kind, report);
      return match;
    }
  }
}
