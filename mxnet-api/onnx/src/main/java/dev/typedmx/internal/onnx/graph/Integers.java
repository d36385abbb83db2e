package dev.typedmx.internal.onnx.graph;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;

import dev.typedmx.DType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Exact steps for wide integers. ONNX Runtime adds and multiplies along an axis in float64, and its
 * vector kernels misorder two int64s that differ first in the bit for 2^31.
 */
final class Integers {
  private Integers() {}

  private static boolean areWide(Tensor data) {
    return data.dtype() == DType.INT64 || data.dtype() == DType.UINT32;
  }

  /** The result of an element-wise operator, if it is one that would misorder its operands. */
  static Optional<Tensor> ordering(String op, List<? extends Argument> arguments) {
    if (!(arguments.get(0) instanceof Tensor x) || !areWide(x)) {
      return Optional.empty();
    } else if (op.equals("Sign")) {
      return Optional.of(x.cast(DType.FLOAT64).apply(op).cast(x.dtype()));
    } else if (arguments.size() != 2 || !(arguments.get(1) instanceof Tensor y)) {
      return Optional.empty();
    } else {
      return Optional.ofNullable(
          switch (op) {
            case "Less" -> below(x, y);
            case "Greater" -> below(y, x);
            case "LessOrEqual" -> below(y, x).apply("Not");
            case "GreaterOrEqual" -> below(x, y).apply("Not");
            case "Max" -> below(x, y).choose(y, x);
            case "Min" -> below(x, y).choose(x, y);
            default -> null;
          });
    }
  }

  /** Numbers that round alike are so near that their difference cannot overflow. */
  private static Tensor below(Tensor x, Tensor y) {
    return Formula.of(
        "x < y | x == y & z < 0",
        x.cast(DType.FLOAT64),
        y.cast(DType.FLOAT64),
        x.cast(DType.INT64).minus(y.cast(DType.INT64)).cast(DType.FLOAT64));
  }

  /** The same values. ONNX Runtime joins a cast to the one before, and then it does not wrap. */
  static Tensor beforeCast(Tensor data, DType target) {
    boolean wraps =
        data.dtype() == DType.INT64 && !target.isFloatingPoint() && target != DType.BOOL;
    return wraps ? data.apply("BitwiseAnd", data.like(-1)) : data;
  }

  /** Whether a reduction needs {@link #reduce}. */
  static boolean isInexact(String op, Tensor data) {
    return op.matches("ReduceM(ax|in)")
        ? areWide(data)
        : op.matches("Reduce(Sum|Prod)") && !data.dtype().isFloatingPoint();
  }

  static Tensor reduce(String op, Tensor data, List<Integer> axes, boolean keep) {
    Tensor result = data.cast(DType.INT64);
    for (int axis : axes.stream().map(data::axis).sorted(Comparator.reverseOrder()).toList()) {
      result =
          switch (op) {
            case "ReduceSum" -> sum(result, axis);
            case "ReduceProd" -> product(result, axis, data.size(axis));
            default -> extreme(result, axis, op.replace("Reduce", "Arg"));
          };
      result = keep ? result : result.squeeze(axis);
    }
    return result.cast(data.dtype());
  }

  /** The last running total, after a zero for an empty axis. */
  private static Tensor sum(Tensor data, int axis) {
    return padded(data, axis, 0).apply("CumSum", data.like(axis)).slice(axis, -1, Long.MAX_VALUE);
  }

  private static Tensor product(Tensor data, int axis, Size extent) {
    Refusal.unless(extent.isKnown(), "ONNX Runtime rounds a product of integers along a free axis");
    Tensor result = extent.value() == 0 ? padded(data, axis, 1) : data;
    for (long left = extent.value(); left > 1; left = (left + 1) / 2) {
      long half = (left + 1) / 2;
      Tensor even = padded(result, axis, 1);
      result = even.slice(axis, 0, half).times(even.slice(axis, half, 2 * half));
    }
    return result;
  }

  private static Tensor extreme(Tensor data, int axis, String op) {
    Tensor places = data.apply(op, attribute("axis", axis));
    return data.apply("GatherElements", places, attribute("axis", axis));
  }

  /** With one more slice at the end. */
  private static Tensor padded(Tensor data, int axis, long value) {
    return data.apply("Pad", vector(0, 1), data.like((double) value), vector(axis));
  }
}
