package dev.typedmx.internal.onnx.graph;

import dev.typedmx.DType;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An extent or a position: a number if no free axis bears on it, and else computed by the graph.
 *
 * @param computed an int64 tensor with one axis and one element
 */
public record Size(long value, @Nullable Tensor computed) {
  public static final Size ZERO = of(0);
  public static final Size ONE = of(1);

  /** In a reshape, whatever is left. */
  public static final Size REST = of(-1);

  public static Size of(long value) {
    return new Size(value, null);
  }

  public static Size of(Tensor computed) {
    return new Size(0, computed);
  }

  public static Size product(List<Size> sizes) {
    return sizes.stream().reduce(Size::times).orElse(ONE);
  }

  public boolean isKnown() {
    return computed == null;
  }

  public Size plus(long other) {
    return other == 0 ? this : plus(of(other));
  }

  public Size plus(Size other) {
    return combine("Add", other, Math::addExact);
  }

  public Size minus(Size other) {
    return combine("Sub", other, Math::subtractExact);
  }

  public Size times(long other) {
    return other == 1 ? this : times(of(other));
  }

  public Size times(Size other) {
    return combine("Mul", other, Math::multiplyExact);
  }

  /** Rounds towards zero. */
  public Size over(Size other) {
    Refusal.unless(!other.equals(ZERO), "it divides an extent by 0");
    return combine("Div", other, (a, b) -> a / b);
  }

  public Size over(long other) {
    return over(of(other));
  }

  public Size modulo(Size other) {
    Refusal.unless(!other.equals(ZERO), "it divides an extent by 0");
    return combine("Mod", other, Math::floorMod);
  }

  public Size min(Size other) {
    return combine("Min", other, Math::min);
  }

  public Size max(Size other) {
    return combine("Max", other, Math::max);
  }

  /** As a 0-d tensor. */
  public Tensor scalar(OnnxGraph graph, DType dtype) {
    return computed == null
        ? graph.constant(dtype, value)
        : computed.reshape(List.of()).cast(dtype);
  }

  Tensor vector(OnnxGraph graph) {
    return computed == null ? graph.longs(value) : computed;
  }

  private Size combine(String op, Size other, LongBinaryOperator known) {
    Tensor either = computed != null ? computed : other.computed;
    return either == null
        ? of(known.applyAsLong(value, other.value))
        : of(vector(either.graph()).apply(op, other.vector(either.graph())));
  }
}
