package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Why a call must fail.
 *
 * @param tag {@code shape} or {@code dtype}
 * @param rule what the method or operator needs
 * @param facts the arguments that the rule is about
 */
public record Objection(String tag, String subject, String rule, List<Fact> facts) {
  /** An argument, by its Java name. Its arrays are the very ones that the caller gave. */
  public record Fact(String name, Value value) {}

  /**
   * The whole sentence.
   *
   * @param origin where an array came from, or "" if that is not known
   */
  public String message(Function<Array, String> origin) {
    StringBuilder message = new StringBuilder(subject + " needs " + rule);
    for (int i = 0; i < facts.size(); i++) {
      Fact fact = facts.get(i);
      message.append(i == 0 ? ", but " : i + 1 == facts.size() ? " and " : ", ");
      message.append(fact.name()).append(" is ").append(described(fact.value(), origin));
    }
    return message.toString();
  }

  private static String described(Value value, Function<Array, String> origin) {
    if (value instanceof Items list) {
      StringJoiner entries = new StringJoiner(", ", "[", "]");
      list.entries().forEach(entry -> entries.add(described(entry, origin)));
      return entries.toString();
    }
    String source = value instanceof Array array ? origin.apply(array) : "";
    return source.isEmpty() ? value.toString() : value + " (" + source + ")";
  }

  @Override
  public String toString() {
    return message(array -> "");
  }
}
