package dev.typedmx.codegen.shapes;

import org.jspecify.annotations.Nullable;

/** A string, a choice, or a dtype by its name in NumPy. */
public record Text(String text) implements Value {
  @Override
  public String toString() {
    return text;
  }
}
