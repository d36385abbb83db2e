package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;
import static java.util.Collections.nCopies;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** The diagonals and triangles of matrices. */
public final class Diagonals {
  private Diagonals() {}

  /** The table says whether it is the upper one. */
  public static Tensor triangle(Call c) {
    Tensor data = c.input(0);
    Tensor matrix = data.rank() == 1 ? data.expand(nCopies(2, data.size(0))) : data;
    return matrix.apply(
        "Trilu",
        c.graph().constant(DType.INT64, c.parameters().integer("k", 0)),
        attribute("upper", c.with().contains("upper")));
  }

  /** Makes a matrix of a vector, and takes the diagonal of anything else. */
  public static Tensor either(Call c) {
    if (c.input(0).rank() > 1) {
      return diagonal(c, "k");
    }
    c.parameters().ignore("axis1", "axis2");
    return matrix(c);
  }

  public static Tensor matrix(Call c) {
    long offset = c.parameters().integer("k", 0);
    Tensor values = c.input(0).flat();
    Tensor columns = values.apply("Pad", vector(Math.max(offset, 0), Math.max(-offset, 0)));
    Tensor positions = columns.positions(0);
    return Formula.of(
            "x - y == z", positions, positions.unsqueeze(1), positions.like((double) offset))
        .choose(columns, values.like(0));
  }

  public static Tensor diagonal(Call c) {
    return diagonal(c, "offset");
  }

  public static Tensor trace(Call c) {
    Tensor diagonal = diagonal(c);
    return diagonal.reduce("ReduceSum", List.of(diagonal.rank() - 1), false);
  }

  private static Tensor diagonal(Call c, String key) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    long offset = p.integer(key, 0);
    List<Integer> plane =
        List.of(data.axis(p.integer("axis1", 0)), data.axis(p.integer("axis2", 1)));
    List<Integer> order = data.axes();
    order.removeAll(plane);
    order.addAll(plane);
    Tensor last = data.transpose(order);
    Size width = last.size(-1);
    Size count =
        last.size(-2)
            .plus(Math.min(offset, 0))
            .min(width.plus(-Math.max(offset, 0)))
            .max(Size.ZERO);
    Size start = offset >= 0 ? Size.of(offset) : width.times(-offset);
    List<Size> sizes = last.sizes(0, last.rank() - 2);
    sizes.add(last.size(-2).times(width));
    Tensor places =
        Formula.of(
            "x * (y + 1) + z",
            c.graph().range(count),
            width.scalar(c.graph(), DType.INT64),
            start.scalar(c.graph(), DType.INT64));
    return last.reshape(sizes).gather(-1, places);
  }
}
