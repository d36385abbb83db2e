package dev.typedmx.codegen.shaping;

import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.expressions.Definition;
import dev.typedmx.codegen.expressions.Expression;
import dev.typedmx.codegen.expressions.Expression.Each;
import dev.typedmx.codegen.expressions.Mentions;
import dev.typedmx.codegen.facts.Check;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.overrides.GuardEntry;
import dev.typedmx.codegen.overrides.ShapeEntry.Aspect;
import dev.typedmx.codegen.overrides.ShapeEntry.Written;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.report.Spelling;
import dev.typedmx.codegen.rules.Line;
import dev.typedmx.codegen.rules.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks a draft against its subject, and writes the lines of its {@code @ShapeRule}. */
final class RuleLines {
  private final Subject subject;
  private final RuleDraft draft;
  private final Vocabulary vocabulary;
  private final Report report;
  private final Set<String> names;
  private final Set<String> named = new HashSet<>();
  private final Set<String> lines = new LinkedHashSet<>();

  RuleLines(Subject subject, RuleDraft draft, Vocabulary vocabulary, Report report) {
    this.subject = subject;
    this.draft = draft;
    this.vocabulary = vocabulary;
    this.report = report;
    this.names = subject.names();
  }

  List<String> write(List<Check> guards) {
    draft.needs.forEach(need -> attempt(need.rule().where(), () -> add(need)));
    guards.forEach(this::add);
    List<String> all = new ArrayList<>();
    Method method = subject.method();
    all.add(
        method != null
            ? Line.NAME.with(method.name())
            : Line.NAME.with(Objects.requireNonNull(subject.operator()).names().toArray()));
    draft.shapes.forEach(shape -> add(Line.SHAPE, shape, all));
    draft.dtypes.forEach(dtype -> add(Line.DTYPE, dtype, all));
    Result result = method == null ? new Result.Array() : method.signature().result();
    if (result instanceof Result.Arrays) {
      add(
          Line.RESULTS,
          draft.results.isEmpty() ? new Written("", "unknown") : draft.results.get(0),
          all);
    } else if (!(result instanceof Result.Array)) {
      all.add(Line.RESULTS.with(result instanceof Result.Parts parts ? parts.parts().size() : 0));
    }
    all.addAll(ArgumentLines.of(subject, named));
    all.addAll(lines);
    return all;
  }

  private void add(Line line, Written written, List<String> all) {
    List<String> variables = line == Line.RESULTS ? List.of() : List.of(Rule.PLACE);
    attempt(written.where(), () -> use(mentions(vocabulary.expression(written.text()), variables)));
    all.add(line.with(written.text()));
  }

  private void add(RuleDraft.Need need) {
    GuardEntry.Rule rule = need.rule();
    Each claim = vocabulary.claim(rule.text());
    Mentions mentions = mentions(claim, List.of());
    if (!need.allowed().contains(mentions.readsDtypes() ? Aspect.DTYPE : Aspect.SHAPE)) {
      return;
    }
    String wording = Objects.requireNonNullElse(rule.says(), rule.text());
    for (String blank : Rule.blanks(wording)) {
      mentions.add(vocabulary.expression(blank), List.of(claim.variable()));
    }
    use(mentions);
    lines.add(Line.NEED.with(tag(claim), rule.text(), wording));
  }

  /** A guard that asks for values, storage or the mode of a call is left to run time. */
  private void add(Check guard) {
    try {
      Each claim = vocabulary.claim(guard.claim());
      Set<String> arguments = new Mentions(name -> null).add(claim, List.of()).arguments();
      if (names.containsAll(arguments)
          && arguments.stream().noneMatch(draft.definitions::containsKey)) {
        named.addAll(arguments);
        lines.add(Line.GUARD.with(tag(claim), guard.claim(), guard.wording()));
      }
    } catch (BadRule e) {
      // The guards' own compiler has reported any real fault.
    }
  }

  private String tag(Each claim) {
    return mentions(claim.entry(), List.of(claim.variable())).readsDtypes() ? "dtype" : "shape";
  }

  private Mentions mentions(Expression expression, List<String> variables) {
    return new Mentions(this::definition).add(expression, variables);
  }

  private void use(Mentions mentions) {
    refuse(
        mentions.arguments(), name -> !names.contains(name), "names \"%s\", which it lacks", names);
    refuse(
        mentions.definitions(),
        name -> names.contains(name) && !subject.leavesToBody(name),
        "defines \"%s\", which is an argument",
        Set.of());
    if (subject.arguments().stream().noneMatch(a -> a.type().erasure().equals("String"))) {
      Set<String> texts = vocabulary.texts();
      refuse(
          mentions.texts(),
          text -> !texts.contains(text),
          "has '%s', which is no dtype and no choice",
          texts);
    }
    named.addAll(mentions.arguments());
    for (String name : mentions.definitions()) {
      Map.Entry<String, Written> definition = Objects.requireNonNull(draft.definitions.get(name));
      lines.add(Line.LET.with(definition.getKey(), definition.getValue().text()));
    }
  }

  private static void refuse(
      Set<String> words, Predicate<String> wrong, String fault, Set<String> known) {
    for (String word : words) {
      if (wrong.test(word)) {
        throw new BadRule(String.format(fault, word), Spelling.advice(word, known));
      }
    }
  }

  private @Nullable Definition definition(String name) {
    Map.Entry<String, Written> definition = draft.definitions.get(name);
    return definition == null ? null : vocabulary.definition(definition);
  }

  private void attempt(String where, Runnable step) {
    try {
      step.run();
    } catch (BadRule e) {
      if (vocabulary.isNew(where, e)) {
        report.add(where, Problem.BAD_RULE, subject.label(), e.fault, e.fix);
      }
    }
  }
}
