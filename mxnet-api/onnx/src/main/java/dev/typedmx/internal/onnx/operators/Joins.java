package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The operators that join arrays, or cut one into several. */
public final class Joins {
  private Joins() {}

  /** The table gives the parameter that has the axis, and its default. */
  public static Tensor concat(Call c) {
    String key = c.with().get(0);
    return c.parameters().isNone(key)
        ? Tensor.concat(0, c.promoted().stream().map(Tensor::flat).toList())
        : Tensor.concat(c.parameters().integer(key, Long.parseLong(c.with().get(1))), c.promoted());
  }

  public static Tensor stack(Call c) {
    return Tensor.stack(c.parameters().integer("axis", 0), c.promoted());
  }

  /** The table gives the least rank, and the axis for arrays that have it. */
  public static Tensor alongside(Call c) {
    c.parameters().ignore("dim");
    List<Tensor> parts =
        c.promoted().stream()
            .map(part -> Shapes.atLeast(part, Integer.parseInt(c.with().get(0))))
            .toList();
    return Tensor.concat(
        Math.min(Integer.parseInt(c.with().get(1)), parts.get(0).rank() - 1), parts);
  }

  public static Tensor columns(Call c) {
    return Tensor.concat(
        1,
        c.promoted().stream()
            .map(part -> part.rank() < 2 ? part.reshape(Size.REST, Size.ONE) : part)
            .toList());
  }

  public static List<Tensor> splitEvenly(Call c) {
    long axis = c.parameters().integer("axis", 1);
    int count = (int) c.parameters().integer("num_outputs");
    return squeezed(
        c,
        axis,
        c.input(0)
            .applyAll("Split", count, attribute("axis", axis), attribute("num_outputs", count)));
  }

  /** The table gives the axis, if the operator has its own. */
  public static List<Tensor> split(Call c) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    long given = p.integer("axis", 1);
    long axis =
        c.with().isEmpty() ? given : Math.min(Long.parseLong(c.with().get(0)), data.rank() - 1);
    Size length = data.size(axis);
    List<Size> starts = new ArrayList<>(p.integers("indices").stream().map(Size::of).toList());
    long sections = p.integer("sections", 0);
    if (sections > 0) {
      // The first sections take the remainder.
      starts.clear();
      for (long i = 0; i < sections; i++) {
        starts.add(
            length.over(sections).times(i).plus(length.modulo(Size.of(sections)).min(Size.of(i))));
      }
    }
    starts.add(length);
    return squeezed(
        c,
        axis,
        IntStream.range(1, starts.size())
            .mapToObj(i -> data.slice(axis, starts.get(i - 1), starts.get(i)))
            .toList());
  }

  private static List<Tensor> squeezed(Call c, long axis, List<Tensor> parts) {
    return c.parameters().flag("squeeze_axis", false)
        ? parts.stream().map(part -> part.squeeze(axis)).toList()
        : parts;
  }

  /** The results are the inputs, in other dtypes. */
  public static List<Tensor> each(Call c) {
    return c.inputs();
  }
}
