package dev.typedmx.codegen.examples;

import dev.typedmx.ArrayType;
import dev.typedmx.codegen.expressions.BadRule;
import dev.typedmx.codegen.model.Example;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.ShapeRules;
import dev.typedmx.codegen.overrides.ExampleBook;
import dev.typedmx.codegen.overrides.ExampleEntry;
import dev.typedmx.codegen.overrides.Glob;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.rules.Outcome;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gives each method the calls of the last entry that has any for it. */
public final class ExampleResolver {
  private record Choice(ExampleEntry entry, Program program) {}

  private final Map<String, List<Method>> overloads = new TreeMap<>();
  private final Map<String, Choice> choices = new TreeMap<>();
  private final Report report;

  private ExampleResolver(Collection<Method> methods, Report report) {
    this.report = report;
    for (Method method : methods) {
      String path = method.route().replace("()", "");
      overloads.computeIfAbsent(path, p -> new ArrayList<>()).add(method);
    }
  }

  /**
   * The examples, by {@link Method#id}.
   *
   * @param receiver the expression that holds the root namespace
   */
  public static Map<String, Example> resolve(
      ExampleBook book,
      Collection<Method> methods,
      ShapeRules rules,
      String receiver,
      Report report) {
    ExampleResolver resolver = new ExampleResolver(methods, report);
    book.entries().forEach(resolver::apply);
    Map<String, Example> examples = new HashMap<>();
    resolver.choices.forEach(
        (id, choice) -> {
          try {
            Rule rule = Rule.parse(rules.of(choice.program.method()));
            examples.put(id, resolver.example(choice, rule, receiver, book.printedBy(id)));
          } catch (BadRule e) {
            // The rule's own entry has been reported.
          }
        });
    return examples;
  }

  private void apply(ExampleEntry entry) {
    List<Given> given;
    try {
      given = entry.given().stream().map(Given::parse).toList();
    } catch (IllegalArgumentException e) {
      report.add(
          entry.where(), Problem.BAD_ARRAY_TYPE, "a variable", String.valueOf(e.getMessage()));
      return;
    }
    Literals literals = new Literals(given);
    List<CallText> calls = entry.calls().stream().map(CallText::parse).toList();
    Set<CallText> taken = new HashSet<>();
    overloads.forEach(
        (path, methods) -> {
          if (!matches(entry.methods(), path) || matches(entry.except(), path)) {
            return;
          }
          for (Method method : methods) {
            List<CallText> own =
                calls.stream()
                    .filter(call -> method.equals(call.target(methods, literals).orElse(null)))
                    .toList();
            if (entry.skip()) {
              choices.remove(method.id());
            } else if (!own.isEmpty()) {
              taken.addAll(own);
              Program program = Program.of(method, given, own, entry.shows());
              choices.put(method.id(), new Choice(entry, program));
            }
          }
        });
    if (!entry.excused()
        && Glob.allMatch(entry.methods(), overloads.keySet(), entry.where(), "method", report)
        && Glob.allMatch(entry.except(), overloads.keySet(), entry.where(), "method", report)) {
      calls.stream()
          .filter(call -> !taken.contains(call))
          .forEach(call -> report.add(entry.where(), Problem.NO_OVERLOAD, call.text()));
    }
  }

  private Example example(Choice choice, Rule rule, String receiver, List<String> printed) {
    Program program = choice.program;
    Literals literals = new Literals(program.given());
    Set<String> passed = new HashSet<>();
    List<Example.Typing> typings = new ArrayList<>();
    for (CallText call : program.calls()) {
      passed.addAll(JavaText.names(call.text()));
      Outcome outcome = call.judge(rule, literals, Map.of());
      if (outcome.objection() != null) {
        report.add(choice.entry.where(), Problem.BAD_EXAMPLE, outcome.objection());
      }
      typings.add(typing(program.method().name() + "(" + call.text() + ")", outcome.result()));
    }
    Map<String, ArrayType> inputs = new LinkedHashMap<>();
    for (Given variable : program.given()) {
      if (variable.type() != null && passed.contains(variable.name())) {
        inputs.put(variable.name(), variable.type());
      }
    }
    DtypeSurvey survey = new DtypeSurvey(program, rule, literals);
    return new Example(
        choice.entry.why(),
        program.statements(receiver),
        printed,
        inputs,
        typings,
        survey.needs(),
        survey.sentences());
  }

  private static Example.Typing typing(String call, Value result) {
    Items results = Items.from(result);
    List<ArrayType> types =
        results.entries().stream()
            .map(entry -> (entry instanceof Array array ? array : Array.ANY).toType())
            .toList();
    return new Example.Typing(call, types, results.hasKnownLength());
  }

  private static boolean matches(List<Glob> globs, String path) {
    for (Glob glob : globs) {
      if (glob.match(path).isPresent()) {
        return true;
      }
    }
    return false;
  }
}
