package dev.typedmx.codegen.shapes;

import org.jspecify.annotations.Nullable;

/** A number that no {@code long} holds. {@link Value#of(double)} makes it. */
public record Real(double value) implements Value {
  /** What a list has at a place beyond its ends. It is equal to nothing. */
  public static final Real MISSING = new Real(Double.NaN);

  @Override
  public String toString() {
    return Double.toString(value);
  }
}
