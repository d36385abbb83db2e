package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;

/**
 * A call of a setter in a lambda of options.
 *
 * @param arguments with varargs listed one by one, or as a list
 */
public record Setting(String setter, List<Value> arguments) {
  /** A setter that may or may not have been called, with anything. */
  public static Setting perhaps(String setter) {
    return new Setting(setter, List.of(Open.PERHAPS));
  }
}
