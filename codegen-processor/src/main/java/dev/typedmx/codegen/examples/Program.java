package dev.typedmx.codegen.examples;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Example.Statement;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What an entry has for one method: its calls, and the statements that they need. */
record Program(Method method, List<Given> given, List<CallText> calls, List<String> shows) {
  private static final String RESULT = "result";
  private static final int WIDTH = 88;

  /** Leaves out unused variables, and names the others as the method names its parameters. */
  static Program of(Method method, List<Given> given, List<CallText> calls, List<String> shows) {
    Set<String> used = new HashSet<>(Set.of(""));
    calls.forEach(call -> used.addAll(JavaText.names(call.text())));
    shows.forEach(shown -> used.addAll(JavaText.names(shown)));
    List<Given> needed = new ArrayList<>();
    for (int i = given.size() - 1; i >= 0; i--) {
      if (used.contains(given.get(i).name())) {
        used.addAll(JavaText.names(given.get(i).code()));
        needed.add(0, given.get(i));
      }
    }
    Map<String, String> names = parameterNames(method, needed, calls.get(0));
    return new Program(
        method,
        needed.stream().map(variable -> variable.renamed(names)).toList(),
        calls.stream().map(call -> CallText.parse(JavaText.renamed(call.text(), names))).toList(),
        shows.stream().map(shown -> JavaText.renamed(shown, names)).toList());
  }

  private static Map<String, String> parameterNames(
      Method method, List<Given> given, CallText call) {
    Map<String, String> names = new HashMap<>();
    List<Argument> parameters = method.signature().required();
    for (Given variable : given) {
      int place = call.positional().indexOf(variable.name());
      boolean renamed =
          variable.isArray() && Collections.frequency(call.positional(), variable.name()) == 1;
      names.put(variable.name(), renamed ? parameters.get(place).name() : variable.name());
    }
    return Set.copyOf(names.values()).size() == names.size() ? names : Map.of();
  }

  /**
   * The whole example.
   *
   * @param receiver the expression that holds the root namespace
   */
  List<Statement> statements(String receiver) {
    List<Statement> statements = new ArrayList<>();
    given.forEach(variable -> statements.add(new Statement(variable.statement(), false)));
    Result result = method.signature().result();
    List<String> shown = shows;
    if (shown.isEmpty() && result instanceof Result.Parts parts) {
      shown = parts.parts().stream().map(part -> RESULT + "." + part.name() + "()").toList();
    }
    boolean kept = shown.stream().anyMatch(text -> JavaText.names(text).contains(RESULT));
    String assignment = kept ? javaType(result) + " " + RESULT + " = " : "";
    for (CallText call : calls) {
      String code = receiver + "." + method.route() + "(" + call.text() + ")";
      if (!shown.isEmpty() || result instanceof Result.Nothing) {
        statements.add(new Statement(folded(assignment + code + ";"), false));
        shown.forEach(text -> statements.add(printing(text)));
      } else if (result instanceof Result.Arrays) {
        statements.add(new Statement(folded(code + ".forEach(System.out::println);"), true));
      } else {
        statements.add(printing(code));
      }
      assignment = kept ? RESULT + " = " : "";
    }
    return statements;
  }

  private static Statement printing(String expression) {
    return new Statement(folded("System.out.println(" + expression + ");"), true);
  }

  private static String folded(String line) {
    return line.length() > WIDTH ? line.replace(", o -> ", ",\n    o -> ") : line;
  }

  private static String javaType(Result result) {
    if (result instanceof Result.Parts parts) {
      return String.valueOf(parts.record());
    }
    return result instanceof Result.Arrays
        ? "List<NDArray>"
        : result instanceof Result.Truth ? "boolean" : "NDArray";
  }
}
