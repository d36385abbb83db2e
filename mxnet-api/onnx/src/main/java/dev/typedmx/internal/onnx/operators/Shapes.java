package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;
import static java.util.Collections.nCopies;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The operators that add, drop, reorder or stretch axes. */
public final class Shapes {
  private Shapes() {}

  public static Tensor flatten(Call c) {
    return c.input(0).apply("Flatten").ofRank(2);
  }

  public static Tensor expandDims(Call c) {
    return c.input(0).unsqueeze(c.parameters().integer("axis"));
  }

  public static Tensor squeeze(Call c) {
    Tensor data = c.input(0);
    Refusal.unless(
        c.parameters().has("axis") || !c.operands().get(0).isSizedByValues(),
        "how many axes it gives depends on values");
    List<Integer> axes =
        c.parameters().has("axis")
            ? c.parameters().integers("axis").stream().map(data::axis).toList()
            : data.axes().stream().filter(axis -> c.settled(0, axis) == 1).toList();
    return axes.isEmpty() || data.rank() == 0
        ? data
        : data.apply("Squeeze", vector(axes)).ofRank(data.rank() - axes.size());
  }

  public static List<Tensor> atLeast(Call c) {
    return c.inputs().stream()
        .map(data -> atLeast(data, Integer.parseInt(c.with().get(0))))
        .toList();
  }

  /** As NumPy's functions of that name: a third axis comes last. */
  static Tensor atLeast(Tensor data, int rank) {
    return rank == 3 && data.rank() < 3 ? ofRank(data, 2).unsqueeze(2) : ofRank(data, rank);
  }

  /** With axes of extent 1 in front, up to a rank. */
  static Tensor ofRank(Tensor data, int rank) {
    return data.rank() >= rank ? data : ofRank(data.unsqueeze(0), rank);
  }

  public static Tensor transpose(Call c) {
    Tensor data = c.input(0);
    List<Integer> order =
        new ArrayList<>(c.parameters().integers("axes").stream().map(data::axis).toList());
    if (order.isEmpty()) {
      data.axes().forEach(axis -> order.add(0, axis));
    }
    return data.transpose(order);
  }

  public static Tensor swapAxes(Call c) {
    return swapped(
        c.input(0), c.parameters().integer("dim1", 0), c.parameters().integer("dim2", 0));
  }

  static Tensor swapped(Tensor data, long first, long second) {
    List<Integer> order = data.axes();
    Collections.swap(order, data.axis(first), data.axis(second));
    return data.transpose(order);
  }

  public static Tensor moveAxes(Call c) {
    Tensor data = c.input(0);
    List<Integer> from = c.parameters().integers("source").stream().map(data::axis).toList();
    List<Integer> to = c.parameters().integers("destination").stream().map(data::axis).toList();
    Iterator<Integer> others = data.axes().stream().filter(axis -> !from.contains(axis)).iterator();
    return data.transpose(
        data.axes().stream()
            .map(i -> to.contains(i) ? from.get(to.indexOf(i)) : others.next())
            .toList());
  }

  public static Tensor rollAxis(Call c) {
    Tensor data = c.input(0);
    int axis = data.axis(c.parameters().integer("axis"));
    long given = c.parameters().integer("start", 0);
    long start = given < 0 ? given + data.rank() : given;
    return data.moveAxis(axis, axis < start ? start - 1 : start);
  }

  /** An extent that is negative, or 0 in the classic operator, stays as it is. */
  public static Tensor broadcastTo(Call c) {
    long least = c.with().contains("classic") ? 1 : 0;
    return c.input(0)
        .expand(
            c.parameters().integers("shape").stream()
                .map(n -> Size.of(n < least ? 1 : n))
                .toList());
  }

  public static Tensor broadcastAxis(Call c) {
    return stretched(
        c.input(0),
        c.parameters().integers("axis"),
        c.parameters().integers("size").stream().map(Size::of).toList());
  }

  public static Tensor broadcastLike(Call c) {
    Parameters p = c.parameters();
    return p.has("lhs_axes")
        ? stretched(
            c.input(0),
            p.integers("lhs_axes"),
            p.integers("rhs_axes").stream().map(c.input(1)::size).toList())
        : c.input(0).expand(c.input(1).sizes());
  }

  private static Tensor stretched(Tensor data, List<Long> axes, List<Size> extents) {
    List<Size> sizes = new ArrayList<>(nCopies(data.rank(), Size.ONE));
    for (int i = 0; i < axes.size(); i++) {
      sizes.set(data.axis(axes.get(i)), extents.get(i));
    }
    return data.expand(sizes);
  }

  public static Tensor tile(Call c) {
    List<Long> counts = new ArrayList<>(c.parameters().integers("reps"));
    Tensor data = ofRank(c.input(0), counts.size());
    counts.addAll(0, nCopies(data.rank() - counts.size(), 1L));
    return counts.isEmpty() ? data : data.apply("Tile", vector(counts));
  }

  public static Tensor repeat(Call c) {
    Parameters p = c.parameters();
    Tensor data = p.has("axis") ? c.input(0) : c.input(0).flat();
    int axis = data.axis(p.integer("axis", 0));
    List<Long> counts = p.integers("repeats");
    Refusal.unless(axis == 0 || c.with().isEmpty(), "MXNet's own result is wrong on this axis");
    if (counts.size() != 1) {
      IntStream positions = IntStream.range(0, counts.size());
      return data.gather(
          axis,
          c.graph()
              .longs(
                  positions
                      .boxed()
                      .flatMap(i -> nCopies(counts.get(i).intValue(), i).stream())
                      .mapToLong(i -> i)
                      .toArray()));
    }
    List<Size> sizes = data.sizes();
    sizes.set(axis, data.size(axis).times(counts.get(0)));
    return stretched(data.unsqueeze(axis + 1), List.of(axis + 1L), List.of(Size.of(counts.get(0))))
        .reshape(sizes);
  }

  /** The table gives ONNX's operator. */
  public static Tensor blocks(Call c) {
    return c.input(0)
        .apply(c.with().get(0), attribute("blocksize", c.parameters().integer("block_size")));
  }

  public static Tensor shape(Call c) {
    return c.graph().vector(c.input(0).sizes());
  }

  public static Tensor size(Call c) {
    return c.graph().vector(List.of(Size.product(c.input(0).sizes())));
  }
}
