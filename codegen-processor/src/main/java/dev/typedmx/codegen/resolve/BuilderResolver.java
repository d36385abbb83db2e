package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.overrides.BuilderRule;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.NativeArgument;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides how a builder's arguments reach its factory. */
final class BuilderResolver {
  private final Draft start;
  private final BuilderRule rule;
  private final Report report;

  private BuilderResolver(Draft start, BuilderRule rule, Report report) {
    this.start = start;
    this.rule = rule;
    this.report = report;
  }

  /** The entry as if the library declared the parameters that the rule adds. */
  static Declaration widen(Declaration entry, BuilderRule rule) {
    List<NativeArgument> arguments = new ArrayList<>(entry.arguments());
    rule.adds()
        .forEach((key, type) -> arguments.add(new NativeArgument(key, TypeString.parse(type), "")));
    return entry.with(arguments, entry.probe());
  }

  static Optional<BuilderDraft> resolve(Draft start, BuilderRule rule, Report report) {
    return Optional.ofNullable(rule.factory()).map(new BuilderResolver(start, rule, report)::draft);
  }

  private BuilderDraft draft(Builder.Factory factory) {
    checkVariables(factory);
    List<Argument> options = start.signature().options();
    List<String> keys = options.stream().map(Argument::key).toList();
    List<Argument> typed = new ArrayList<>();
    for (String key : requireNonNullElse(rule.typed(), keys)) {
      if (keys.contains(key)) {
        typed.add(options.get(keys.indexOf(key)));
      } else {
        report.noMatch(rule.where(), key, "option of " + start.nativeName(), keys);
      }
    }
    Map<String, String> initial = new HashMap<>();
    for (Argument option : options) {
      if (typed.contains(option)) {
        initial(option).ifPresent(text -> initial.put(option.key(), text));
      } else if (option.isInput()
          || option.type() instanceof ValueType.Declared
          || !factory.variables().isEmpty()) {
        report.add(rule.where(), Problem.NOT_TEXT, option.key());
      }
    }
    return new BuilderDraft(
        start, factory, List.copyOf(typed), Map.copyOf(initial), rule.typed() != null);
  }

  private void checkVariables(Builder.Factory factory) {
    Set<String> known = factory.variables().keySet();
    Stream.concat(
            Stream.of(factory.result()),
            start.signature().arguments().stream()
                .flatMap(
                    a ->
                        a.type() instanceof ValueType.Declared declared
                            ? Stream.of(declared.type())
                            : Stream.empty()))
        .flatMap(type -> type.variables().stream())
        .filter(variable -> !known.contains(variable))
        .forEach(variable -> report.noMatch(rule.where(), variable, "type variable", known));
  }

  /** The default in Java's words. Where there is none, the factory receives null. */
  private Optional<String> initial(Argument option) {
    Documentation.Entry entry = start.documentation().entryOf(option).orElseThrow();
    String text = entry.defaultText();
    if (text == null || text.equals("None")) {
      return Optional.empty();
    }
    if (option.type() instanceof ValueType.Choice choice) {
      return choice.constantFor(text);
    }
    if (!(option.type() instanceof ValueType.Plain)) {
      // An override's default, or one of the library's choices, names an enum's constant.
      boolean named = entry.fallback() != null || entry.type().startsWith("{");
      return named ? Optional.of(JavaNames.constant(text)) : Optional.empty();
    }
    String type = option.type().erasure();
    if (type.equals("boolean")) {
      return Optional.of(String.valueOf(text.matches("1|[Tt]rue") != option.negated()));
    }
    Optional<String> number = ValueTypes.number(type, text);
    if (number.isEmpty() && type.matches("int|long|double")) {
      String where = rule.where() + ", argument " + option.key();
      report.add(where, Problem.BAD_VALUE, text, "a finite number as its \"default\"");
    }
    return number;
  }
}
