package dev.typedmx.internal.onnx.operators;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** Sums, extremes and statistics over axes. */
public final class Reductions {
  private Reductions() {}

  /** The table gives ONNX's operator, and then "classic" if no axes at all mean every axis. */
  public static Tensor reduce(Call c) {
    c.parameters().ignore("dtype");
    return over(c, c.promoted(0), c.with().get(0));
  }

  /** The table's last word is what stands in for NaN. */
  public static Tensor skippingNan(Call c) {
    Tensor data = c.input(0);
    Tensor cleaned =
        data.dtype().isFloatingPoint()
            ? Formula.of("Where(IsNaN(x), " + c.with().get(2) + ", x)", data)
            : data;
    return over(c, cleaned, c.with().get(0));
  }

  public static Tensor ofTruths(Call c) {
    return over(c, c.input(0).cast(DType.BOOL), c.with().get(0));
  }

  private static Tensor over(Call c, Tensor data, String op) {
    List<Integer> axes = axes(c, "axis");
    boolean keep = c.parameters().flag("keepdims", false);
    Tensor result = data.reduce(op, axes, keep);
    if (op.equals("ReduceMean")
        && data.dtype().isFloatingPoint()
        && axes.stream().anyMatch(axis -> data.extents().get(axis) <= 0)) {
      // A mask may leave nothing, whose mean ONNX does not define.
      Tensor count =
          Size.product(axes.stream().map(data::size).toList()).scalar(c.graph(), data.dtype());
      return result.times(count.over(count));
    }
    if (!data.dtype().isFloatingPoint() || !op.matches("ReduceM(ax|in)")) {
      return result;
    }
    // ONNX does not say what an extreme does with NaN.
    Tensor holes = data.apply("IsNaN").reduce("ReduceMax", axes, keep);
    return holes.choose(data.like(Double.NaN), result);
  }

  private static List<Integer> axes(Call c, String key) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    List<Integer> listed = p.integers(key).stream().map(data::axis).toList();
    boolean exclude = p.flag("exclude", false);
    if (!p.has(key) || (listed.isEmpty() && c.with().contains("classic"))) {
      return data.axes();
    }
    return data.axes().stream().filter(axis -> listed.contains(axis) != exclude).toList();
  }

  /** The extents, with 1 for these axes. */
  static List<Size> kept(Tensor data, List<Integer> axes) {
    return data.axes().stream()
        .map(axis -> axes.contains(axis) ? Size.ONE : data.size(axis))
        .toList();
  }

  /** The table gives a formula of the variance. */
  public static Tensor spread(Call c) {
    c.parameters().ignore("dtype");
    return Formula.of(c.with().get(0), variance(c, axes(c, "axis")));
  }

  public static List<Tensor> moments(Call c) {
    List<Integer> axes = axes(c, "axes");
    return List.of(
        c.input(0).reduce("ReduceMean", axes, c.parameters().flag("keepdims", false)),
        variance(c, axes));
  }

  private static Tensor variance(Call c, List<Integer> axes) {
    Tensor data = c.promoted(0);
    Tensor centred = data.minus(data.reduce("ReduceMean", axes, true));
    Size count =
        Size.product(axes.stream().map(data::size).toList())
            .plus(-c.parameters().integer("ddof", 0));
    return centred
        .times(centred)
        .reduce("ReduceSum", axes, c.parameters().flag("keepdims", false))
        .over(count.scalar(c.graph(), c.dtype()));
  }

  public static Tensor norm(Call c) {
    c.parameters().ignore("out_dtype");
    Tensor data = c.promoted(0);
    return c.parameters().integer("ord", 2) == 1
        ? over(c, data.apply("Abs"), "ReduceSum")
        : over(c, data.times(data), "ReduceSum").apply("Sqrt");
  }

  public static Tensor cumsum(Call c) {
    Parameters p = c.parameters();
    p.ignore("dtype");
    Tensor data = p.has("axis") ? c.promoted(0) : c.promoted(0).flat();
    return data.apply("CumSum", c.graph().constant(DType.INT64, data.axis(p.integer("axis", 0))));
  }

  public static Tensor sumOfInputs(Call c) {
    return c.inputs().stream().reduce(Tensor::plus).orElseThrow();
  }

  /** With two axes, a 2-norm that is not Frobenius's is the greatest singular value. */
  public static Tensor numpyNorm(Call c) {
    long kind = c.parameters().integer("flag", -1);
    boolean euclidean = kind == -2 || kind == 1 || (kind <= 0 && axes(c, "axis").size() == 1);
    Refusal.unless(
        euclidean && c.parameters().real("ord", 2) == 2,
        "only a root of a sum of squares is translated");
    return over(c, c.promoted(0).times(c.promoted(0)), "ReduceSum").apply("Sqrt");
  }

  public static List<Tensor> average(Call c) {
    c.parameters().ignore("returned", "weighted");
    Tensor data = c.promoted(0);
    List<Integer> axes = axes(c, "axis");
    Tensor given = c.operands().size() > 1 ? c.promoted(1) : data.like(1);
    Tensor weights =
        given.rank() == 1 && axes.size() == 1 ? given.along(axes.get(0), data.rank()) : given;
    Tensor total = weights.expand(data.sizes()).reduce("ReduceSum", axes, false);
    return List.of(data.times(weights).reduce("ReduceSum", axes, false).over(total), total);
  }
}
