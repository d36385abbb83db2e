package dev.typedmx.codegen.shapes;

import org.jspecify.annotations.Nullable;

/** A number that no {@code long} holds. {@link Value#of(double)} makes it. */
public record Real(double value) implements Value {
  /** What a list has at a place beyond its ends. It is equal to nothing. */
  public static final Real MISSING = new Real(Double.NaN);

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Real that && Double.compare(value, that.value) == 0;
  }

  @Override
  public int hashCode() {
    return Double.hashCode(value);
  }

  @Override
  public String toString() {
    return Double.toString(value);
  }
}
