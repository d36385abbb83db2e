package dev.typedmx.codegen.shaping;

import static java.util.stream.Collectors.toSet;

import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.facts.Check;
import dev.typedmx.codegen.facts.Guards;
import dev.typedmx.codegen.model.CoverageRow;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.ShapeRules;
import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.overrides.ShapeEntry;
import dev.typedmx.codegen.overrides.ShapeEntry.Aspect;
import dev.typedmx.codegen.overrides.ShapeEntry.Written;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Convention;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out the rule of each method and of each operator. */
public final class ShapeResolver {
  private ShapeResolver() {}

  public static ShapeRules resolve(
      Spec spec,
      Collection<Method> methods,
      Guards guards,
      List<ShapeEntry> entries,
      Report report) {
    List<Subject> subjects = subjects(spec, methods);
    Vocabulary vocabulary = new Vocabulary(subjects);
    Map<String, List<String>> byMethod = new HashMap<>();
    Map<String, List<String>> byOperator = new HashMap<>();
    List<CoverageRow> coverage = new ArrayList<>();
    Set<String> used = new HashSet<>();
    entries.forEach(entry -> checkSyntax(entry, vocabulary, report));
    for (Subject subject : subjects) {
      RuleDraft draft = new RuleDraft(subject, entries);
      draft.used.forEach(entry -> used.add(entry.where()));
      Method method = subject.method();
      // A prediction runs most nodes where no guard sees them.
      boolean guarded =
          method != null
              && method.convention() == Convention.OPERATOR
              && draft.inherited.contains(Aspect.GUARDS);
      List<Check> checks = guarded ? guards.of(subject.operatorName()) : List.of();
      List<String> lines = new RuleLines(subject, draft, vocabulary, report).write(checks);
      if (method != null) {
        byMethod.put(method.id(), lines);
        coverage.add(row(method, draft));
      } else if (lines.size() > 1) {
        byOperator.put(subject.operatorName(), lines);
      }
    }
    reportIdle(entries, subjects, used, report);
    coverage.sort(Comparator.comparing(CoverageRow::name));
    return new ShapeRules(byMethod, byOperator, entries.isEmpty() ? List.of() : coverage);
  }

  private static List<Subject> subjects(Spec spec, Collection<Method> methods) {
    List<Subject> subjects = new ArrayList<>();
    Map<String, Declaration> operators = new HashMap<>();
    Map<String, Declaration> functions = new HashMap<>();
    for (Declaration operator : spec.entriesOf(Registry.OPERATORS)) {
      operators.put(operator.name(), operator);
    }
    // Only an operator with a method has a constant to carry its rule.
    methods.stream()
        .filter(method -> method.convention() == Convention.OPERATOR)
        .map(Method::operator)
        .distinct()
        .forEach(name -> subjects.add(new Subject(operators.get(name), null)));
    spec.entriesOf(Registry.LEGACY_FUNCTIONS).forEach(f -> functions.put(f.name(), f));
    for (Method method : methods) {
      boolean calls = method.convention() == Convention.OPERATOR;
      subjects.add(new Subject((calls ? operators : functions).get(method.operator()), method));
    }
    return subjects;
  }

  /** What a later entry replaces, or nothing uses, must still be readable. */
  private static void checkSyntax(ShapeEntry entry, Vocabulary vocabulary, Report report) {
    Map<String, Runnable> readings = new LinkedHashMap<>();
    for (Map.Entry<String, Written> let : entry.definitions().entrySet()) {
      readings.put(let.getValue().where(), () -> vocabulary.definition(let));
    }
    Stream.of(entry.shapes(), entry.dtypes(), entry.results())
        .flatMap(List::stream)
        .forEach(part -> readings.put(part.where(), () -> vocabulary.expression(part.text())));
    readings.forEach(
        (where, reading) -> {
          try {
            reading.run();
          } catch (BadRule e) {
            if (vocabulary.isNew(where, e)) {
              report.add(where, Problem.BAD_RULE, "all that it selects", e.fault, e.fix);
            }
          }
        });
  }

  /** A method that returns no array has a rule if it has needs. */
  private static CoverageRow row(Method method, RuleDraft draft) {
    Result result = method.signature().result();
    boolean gives = !(result instanceof Result.Nothing || result instanceof Result.Truth);
    List<String> told = new ArrayList<>();
    if (gives && draft.shapes.stream().anyMatch(shape -> !shape.text().equals("unknown"))) {
      told.add("shape");
    }
    if (gives && draft.dtypes.stream().anyMatch(dtype -> !dtype.text().equals("unknown"))) {
      told.add("dtype");
    }
    if (!gives && !draft.needs.isEmpty()) {
      told.add("needs");
    }
    return new CoverageRow(
        ShapeRules.REGISTRY,
        method.id(),
        String.join(" ", told),
        told.isEmpty() ? List.of() : List.of(method.route()),
        told.isEmpty() ? draft.reason : "");
  }

  private static void reportIdle(
      List<ShapeEntry> entries, List<Subject> subjects, Set<String> used, Report report) {
    Set<String> operators = all(subjects, Subject::operatorName);
    Set<String> paths = all(subjects, Subject::path);
    Set<String> bodies = all(subjects, Subject::body);
    Set<String> either = new HashSet<>(operators);
    either.addAll(paths);
    for (ShapeEntry entry : entries) {
      if (!entry.excused()) {
        String where = entry.where();
        boolean match =
            Glob.allMatch(entry.operators(), operators, where, "operator by its own name", report);
        match &= Glob.allMatch(entry.methods(), paths, where, "method", report);
        match &= Glob.allMatch(entry.bodies(), bodies, where, "method's \"through\"", report);
        match &= Glob.allMatch(entry.except(), either, where, "operator or method", report);
        if (match && !used.contains(where)) {
          report.add(where, Problem.SELECTS_NOTHING);
        }
      }
    }
  }

  private static Set<String> all(List<Subject> subjects, Function<Subject, String> name) {
    return subjects.stream().map(name).filter(text -> !text.isEmpty()).collect(toSet());
  }
}
