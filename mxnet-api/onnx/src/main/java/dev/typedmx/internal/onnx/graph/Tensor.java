package dev.typedmx.internal.onnx.graph;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;
import static java.util.Collections.nCopies;

import dev.typedmx.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A value in a graph. Each method adds the operators that compute its result. An axis may be
 * counted from the end.
 *
 * @param extents one for each axis, which is -1 unless it is the same in every run
 */
public record Tensor(OnnxGraph graph, String name, DType dtype, List<Long> extents)
    implements Argument {
  public int rank() {
    return extents.size();
  }

  /** The same value, for an operator whose result has other than its inputs' greatest rank. */
  public Tensor ofRank(int rank) {
    return new Tensor(graph, name, dtype, nCopies(rank, -1L));
  }

  public Tensor withExtents(List<Long> known) {
    return new Tensor(graph, name, dtype, known);
  }

  public int axis(long axis) {
    Refusal.unless(axis >= -rank() && axis < rank(), "an array has no axis " + axis);
    return Math.floorMod(axis, rank());
  }

  /** All the axes, in a list that may be changed. */
  public List<Integer> axes() {
    return new ArrayList<>(IntStream.range(0, rank()).boxed().toList());
  }

  public Size size(long axis) {
    int at = axis(axis);
    return extents.get(at) >= 0
        ? Size.of(extents.get(at))
        : Size.of(apply("Shape", attribute("start", at), attribute("end", at + 1)).ofRank(1));
  }

  /** The extents of some axes, in a list that may be changed. */
  public List<Size> sizes(int from, int to) {
    return new ArrayList<>(IntStream.range(from, to).mapToObj(this::size).toList());
  }

  public List<Size> sizes() {
    return sizes(0, rank());
  }

  /** The first result of an operator, whose first input this is. */
  public Tensor apply(String op, Argument... rest) {
    return applyAll(op, 1, rest).get(0);
  }

  public List<Tensor> applyAll(String op, int results, Argument... rest) {
    List<Argument> arguments = new ArrayList<>(List.of(this));
    arguments.addAll(List.of(rest));
    return graph.add(op, results, arguments);
  }

  /** A 0-d constant of this dtype. */
  public Tensor like(double value) {
    return graph.constant(dtype, value);
  }

  public Tensor cast(DType other) {
    if (other == dtype) {
      return this;
    }
    Tensor cast =
        Integers.beforeCast(this, other).apply("Cast", attribute("to", Dtypes.code(other)));
    return new Tensor(graph, cast.name, other, extents);
  }

  public Tensor plus(Tensor other) {
    return apply("Add", other);
  }

  public Tensor minus(Tensor other) {
    return apply("Sub", other);
  }

  public Tensor times(Tensor other) {
    return apply("Mul", other);
  }

  public Tensor times(double factor) {
    return factor == 1 ? this : times(like(factor));
  }

  public Tensor over(Tensor other) {
    return apply("Div", other);
  }

  /** Chooses by this condition. */
  public Tensor choose(Tensor ifTrue, Tensor ifFalse) {
    return apply("Where", ifTrue, ifFalse);
  }

  public Tensor reshape(Size... sizes) {
    return reshape(List.of(sizes));
  }

  public Tensor reshape(List<Size> sizes) {
    return apply("Reshape", new Vector(List.copyOf(sizes)), attribute("allowzero", true))
        .withExtents(known(sizes));
  }

  public Tensor flat() {
    return rank() == 1 ? this : reshape(Size.REST);
  }

  /** Broadcasts this and a shape against each other. */
  public Tensor expand(List<Size> sizes) {
    return apply("Expand", new Vector(List.copyOf(sizes))).ofRank(Math.max(rank(), sizes.size()));
  }

  public Tensor transpose(Integer... order) {
    return transpose(List.of(order));
  }

  public Tensor transpose(List<Integer> order) {
    return order.equals(axes())
        ? this
        : apply("Transpose", attribute("perm", order))
            .withExtents(order.stream().map(extents::get).toList());
  }

  public Tensor moveAxis(long from, long to) {
    List<Integer> order = axes();
    order.add(axis(to), order.remove(axis(from)));
    return transpose(order);
  }

  /** Adds an axis of extent 1, at a place among those of the result. */
  public Tensor unsqueeze(long axis) {
    List<Long> more = new ArrayList<>(extents);
    more.add(ofRank(rank() + 1).axis(axis), 1L);
    return apply("Unsqueeze", vector(axis)).withExtents(more);
  }

  public Tensor squeeze(long axis) {
    List<Long> fewer = new ArrayList<>(extents);
    fewer.remove(axis(axis));
    return apply("Squeeze", vector(axis)).withExtents(fewer);
  }

  /** Gives a vector the axes that make it lie along one axis of an array of this rank. */
  public Tensor along(int axis, int rank) {
    List<Size> sizes = new ArrayList<>(nCopies(rank - axis, Size.ONE));
    sizes.set(0, Size.REST);
    return sizes.size() == rank() ? this : reshape(sizes);
  }

  public Tensor slice(long axis, Size start, Size end) {
    List<Long> left = new ArrayList<>(extents);
    left.set(axis(axis), -1L);
    return apply("Slice", vector(start), vector(end), vector(axis)).withExtents(left);
  }

  public Tensor slice(long axis, long start, long end) {
    return slice(axis, Size.of(start), Size.of(end));
  }

  public Tensor gather(long axis, Tensor positions) {
    return apply("Gather", positions.cast(DType.INT64), attribute("axis", axis))
        .ofRank(rank() + positions.rank() - 1);
  }

  /** One position of an axis, which is dropped. */
  public Tensor at(long axis, long position) {
    return gather(axis, graph.constant(DType.INT64, position));
  }

  public Tensor reduce(String op, List<Integer> axes, boolean keep) {
    if (!axes.isEmpty() && Integers.isInexact(op, this)) {
      return Integers.reduce(op, this, axes, keep);
    }
    return axes.isEmpty()
        ? this
        : apply(op, vector(axes), attribute("keepdims", keep))
            .ofRank(keep ? rank() : rank() - axes.size());
  }

  /** The positions on an axis, as int64 that broadcasts against this. */
  public Tensor positions(long axis) {
    return graph.range(size(axis)).along(axis(axis), rank());
  }

  public static Tensor concat(long axis, List<Tensor> parts) {
    List<Argument> arguments = new ArrayList<>(parts);
    arguments.add(attribute("axis", axis));
    Tensor first = parts.get(0);
    return parts.size() == 1 ? first : first.graph.add("Concat", 1, arguments).get(0);
  }

  public static Tensor stack(long axis, List<Tensor> parts) {
    return concat(axis, parts.stream().map(part -> part.unsqueeze(axis)).toList());
  }

  private static List<Long> known(List<Size> sizes) {
    return sizes.stream().map(size -> size.isKnown() ? size.value() : -1).toList();
  }
}
