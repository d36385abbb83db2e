package dev.typedmx.codegen.expressions;

import dev.typedmx.codegen.shapes.Value;
import org.jspecify.annotations.Nullable;

/** What the names in a rule stand for in one call. */
public interface Arguments {
  @Nullable Definition definition(String name);

  /** An input, a parameter or {@code inputs}. */
  Value value(String name);

  /** Whether the call sends a parameter, so that it does not have the library's default. */
  Value isSent(String name);

  /** Whether an argument's Java type is an integer. */
  Value isWhole(String name);
}
