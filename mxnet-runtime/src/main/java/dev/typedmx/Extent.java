package dev.typedmx;

import java.util.Map;
import java.util.OptionalLong;

/** One entry between the brackets of an {@link ArrayType}. Each prints as it is written there. */
public sealed interface Extent {
  /**
   * {@return the extent, if these sizes settle it}
   *
   * @param sizes what names stand for
   */
  default OptionalLong value(Map<String, Long> sizes) {
    return OptionalLong.empty();
  }

  /**
   * A number, such as {@code 224}.
   *
   * @param size not negative
   */
  record Fixed(long size) implements Extent {
    /**
     * Checks the size.
     *
     * @param size not negative
     */
    public Fixed {
      if (size < 0) {
        throw new IllegalArgumentException("An array cannot have a negative extent: " + size);
      }
    }

    @Override
    public OptionalLong value(Map<String, Long> sizes) {
      return OptionalLong.of(size);
    }

    @Override
    public String toString() {
      return Long.toString(size);
    }
  }

  /**
   * A name, such as {@code batch}, which stands for the same size wherever it appears.
   *
   * @param name a Java identifier
   */
  record Named(String name) implements Extent {
    @Override
    public OptionalLong value(Map<String, Long> sizes) {
      Long size = sizes.get(name);
      return size == null ? OptionalLong.empty() : OptionalLong.of(size);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * Arithmetic on two extents, such as {@code 2 * width}.
   *
   * @param left the first operand
   * @param operator one of {@code + - * /}, where division rounds down
   * @param right the second operand
   */
  record Arithmetic(Extent left, char operator, Extent right) implements Extent {
    /**
     * Checks the operator.
     *
     * @param left the first operand
     * @param operator one of {@code + - * /}
     * @param right the second operand
     */
    public Arithmetic {
      if ("+-*/".indexOf(operator) < 0) {
        throw new IllegalArgumentException("The operator must be one of + - * /, not " + operator);
      }
    }

    /**
     * {@inheritDoc}
     *
     * @throws ArithmeticException for a division by zero, or an overflow
     */
    @Override
    public OptionalLong value(Map<String, Long> sizes) {
      OptionalLong first = left.value(sizes);
      OptionalLong second = right.value(sizes);
      if (first.isEmpty() || second.isEmpty()) {
        return OptionalLong.empty();
      }
      return OptionalLong.of(
          switch (operator) {
            case '+' -> Math.addExact(first.getAsLong(), second.getAsLong());
            case '-' -> Math.subtractExact(first.getAsLong(), second.getAsLong());
            case '*' -> Math.multiplyExact(first.getAsLong(), second.getAsLong());
            default -> Math.floorDiv(first.getAsLong(), second.getAsLong());
          });
    }

    @Override
    public String toString() {
      return operand(left, binding()) + " " + operator + " " + operand(right, binding() + 1);
    }

    private int binding() {
      return operator == '+' || operator == '-' ? 0 : 1;
    }

    private static String operand(Extent extent, int binding) {
      return extent instanceof Arithmetic inner && inner.binding() < binding
          ? "(" + inner + ")"
          : extent.toString();
    }
  }

  /** What is left open. */
  enum Open implements Extent {
    /** {@code ?}: one axis, of any extent. */
    AXIS,
    /** {@code ...}: any number of axes, also none. */
    AXES;

    /** {@return the mark that stands for this} */
    @Override
    public String toString() {
      return this == AXIS ? "?" : "...";
    }
  }
}
