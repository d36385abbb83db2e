package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** The operators that read or write at positions that an array gives. */
public final class Indexing {
  private Indexing() {}

  static Tensor whole(Tensor positions) {
    return positions.cast(DType.INT64);
  }

  public static Tensor embedding(Call c) {
    c.parameters().ignore("input_dim", "output_dim", "dtype", "sparse_grad");
    return c.input(1).gather(0, c.input(0));
  }

  public static Tensor take(Call c) {
    long axis = c.parameters().integer("axis", 0);
    return c.input(0).gather(axis, inRange(c, axis));
  }

  /** The table gives the axis, if the operator has no such parameter. */
  public static Tensor pick(Call c) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    int axis =
        data.axis(p.integer("axis", c.with().isEmpty() ? -1 : Long.parseLong(c.with().get(0))));
    Tensor picked =
        Orders.pick(data, axis, inRange(c, axis).reshape(Reductions.kept(data, List.of(axis))));
    return p.flag("keepdims", false) ? picked : picked.squeeze(axis);
  }

  private static Tensor inRange(Call c, long axis) {
    String formula =
        switch (c.parameters().text("mode", "clip")) {
          case "clip" -> "Max(Min(x, y - 1), 0)";
          case "wrap" -> "Mod(x, y)";
          default -> "x";
        };
    return Formula.of(
        formula, whole(c.input(1)), c.input(0).size(axis).scalar(c.graph(), DType.INT64));
  }

  public static Tensor oneHot(Call c) {
    Parameters p = c.parameters();
    p.ignore("dtype");
    return whole(c.input(0))
        .unsqueeze(-1)
        .apply("Equal", c.graph().range(Size.of(p.integer("depth"))))
        .choose(
            c.graph().constant(c.dtype(), p.real("on_value", 1)),
            c.graph().constant(c.dtype(), p.real("off_value", 0)));
  }

  public static Tensor gatherNd(Call c) {
    Tensor places = whole(c.input(1)).moveAxis(0, -1);
    return c.input(0)
        .apply("GatherND", places)
        .ofRank(places.rank() - 1 + c.input(0).rank() - (int) c.settled(1, 0));
  }

  public static Tensor scatterNd(Call c) {
    List<Size> sizes = c.parameters().integers("shape").stream().map(Size::of).toList();
    return c.input(0)
        .like(0)
        .expand(sizes)
        .apply("ScatterND", whole(c.input(1)).moveAxis(0, -1), c.input(0))
        .ofRank(sizes.size());
  }

  public static Tensor booleanMask(Call c) {
    return c.input(0)
        .apply(
            "Compress",
            c.input(1).cast(DType.BOOL),
            attribute("axis", c.parameters().integer("axis", 0)));
  }

  public static Tensor nonzero(Call c) {
    return Shapes.ofRank(c.input(0), 1).cast(DType.BOOL).apply("NonZero").ofRank(2).transpose(1, 0);
  }

  /** In the classic operator, a vector may choose whole rows. */
  public static Tensor where(Call c) {
    Tensor condition = c.input(0).cast(DType.BOOL);
    return (condition.rank() == 1 ? condition.along(0, c.resultRank()) : condition)
        .choose(c.input(1), c.input(2));
  }

  /** The table gives ONNX's reduction. The positions have an axis of the data in each row. */
  public static Tensor update(Call c) {
    Tensor data = c.input(0);
    Tensor places = Shapes.ofRank(whole(c.input(1)), 2).transpose(1, 0);
    List<Size> sizes = data.sizes(c.input(1).rank() < 2 ? 1 : (int) c.settled(1, 0), data.rank());
    sizes.add(0, places.size(0));
    Tensor values = c.promoted(2).expand(sizes).reshape(sizes);
    return data.apply("ScatterND", places, values, attribute("reduction", c.with().get(0)))
        .ofRank(data.rank());
  }

  public static Tensor copyRows(Call c) {
    return c.input(0)
        .apply("ScatterND", whole(c.input(1)).unsqueeze(1), c.input(2))
        .ofRank(c.input(0).rank());
  }

  public static Tensor rows(Call c) {
    Refusal.unless(
        c.input(1).dtype() != DType.BOOL || c.input(1).rank() == 1, "its mask must have one axis");
    return c.input(1).dtype() == DType.BOOL ? booleanMask(c) : c.input(0).gather(0, c.input(1));
  }

  /** ONNX cannot raise an error, other than by a position that is out of range. */
  public static Tensor check(Call c) {
    c.parameters().ignore("msg");
    Tensor broken =
        c.input(0).cast(DType.BOOL).apply("Not").flat().reduce("ReduceMax", List.of(0), false);
    return c.graph().longs(1).gather(0, broken);
  }

  public static Tensor crossEntropy(Call c) {
    Tensor picked = Orders.pick(c.input(0).apply("LogSoftmax"), 1, whole(c.input(1)).unsqueeze(1));
    return picked.reduce("ReduceSum", picked.axes(), false).apply("Neg");
  }
}
