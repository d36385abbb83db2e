package dev.typedmx.codegen.shapes;

import org.jspecify.annotations.Nullable;

/** A string, a choice, or a dtype by its name in NumPy. */
public record Text(String text) implements Value {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Text that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
