package dev.typedmx.codegen.expressions;

import dev.typedmx.codegen.expressions.Expression.Call;
import dev.typedmx.codegen.expressions.Expression.Name;
import java.util.ArrayList;
import java.util.List;

/** An entry of {@code let}: a named expression, perhaps with parameters, as in {@code span(i)}. */
public record Definition(String name, List<String> parameters, Expression body) {
  public static Definition parse(String head, String body) {
    Expression form = Parser.expression(head);
    if (form instanceof Name name) {
      return new Definition(name.name(), List.of(), Parser.expression(body));
    }
    if (form instanceof Call call && head.strip().startsWith(call.function())) {
      List<String> parameters = new ArrayList<>();
      for (Expression argument : call.arguments()) {
        if (argument instanceof Name name) {
          parameters.add(name.name());
        }
      }
      if (parameters.size() == call.arguments().size()) {
        return new Definition(call.function(), parameters, Parser.expression(body));
      }
    }
    throw new BadRule(
        "defines \"" + head + "\"", "write a name, or a name and parameters: f(x, y)");
  }

  /** The name in a head. */
  public static String nameOf(String head) {
    int bracket = head.indexOf('(');
    return (bracket < 0 ? head : head.substring(0, bracket)).strip();
  }
}
