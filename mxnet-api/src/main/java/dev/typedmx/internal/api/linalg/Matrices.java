package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.Operand;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.NDArrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An array seen as a batch of matrices, which it hands to operators on exactly three axes.
 *
 * @param array the array
 */
public record Matrices(NDArray array) {
  /**
   * {@return an array as a batch of matrices}
   *
   * @param method the caller, for the message if there are too few axes
   * @param a the array
   */
  public static Matrices of(String method, NDArray a) {
    Shape shape = a.shape();
    if (shape.ndim() < 2) {
      throw new IllegalArgumentException(
          method + " needs matrices, with at least two axes, but got shape " + shape);
    }
    return new Matrices(a);
  }

  /** {@return the axes before the last two} */
  public Shape batch() {
    return Shape.of(IntStream.range(0, batchAxes()).mapToLong(array.shape()::get).toArray());
  }

  /** {@return the height of each matrix} */
  public long rows() {
    return array.shape().get(-2);
  }

  /** {@return the width of each matrix} */
  public long columns() {
    return array.shape().get(-1);
  }

  private int batchAxes() {
    return array.shape().ndim() - 2;
  }

  static Matrices square(String method, NDArray a) {
    Matrices matrices = of(method, a);
    if (StepScope.unnotedShape(a).get(-2) != StepScope.unnotedShape(a).get(-1)) {
      throw new IllegalArgumentException(
          method + " needs square matrices on the last two axes, but got shape " + a.shape());
    }
    return matrices;
  }

  /** The dtype that LAPACK works in: float32 if that holds every input exactly, as NumPy says. */
  static DType precision(NDArray... inputs) {
    for (NDArray input : inputs) {
      if (input.dtype() == DType.FLOAT64 || !input.dtype().isFloatingPoint()) {
        return DType.FLOAT64;
      }
    }
    return DType.FLOAT32;
  }

  static NDArray transpose(StepScope s, NDArray stack) {
    return s.nd.swapaxes(stack, 1, 2);
  }

  /** The reduced decomposition of a stack with elements. The library refuses tall matrices. */
  static Svd svd(StepScope s, NDArray stack) {
    if (!isTall(stack)) {
      return s.bare.svd(stack);
    }
    // A square matrix would get other signs this way round.
    NDArray tall =
        s.keepsFree(stack)
            ? ValueChecks.provided(
                s,
                stack,
                s.np.greater(s.extent(stack, 1), s.extent(stack, 2)),
                "svd was traced for matrices with more rows than columns. Trace it for this shape.")
            : stack;
    return transpose(s, s.bare.svd(transpose(s, tall)));
  }

  /**
   * The same, for uses that need neither the vectors' signs nor those of a value of 0. So a trace
   * serves both tall and wide matrices.
   */
  static Svd spectrum(StepScope s, NDArray stack) {
    if (!s.keepsFree(stack)) {
      return svd(s, stack);
    }
    if (isTall(stack)) {
      return transpose(s, padded(s, transpose(s, stack)));
    }
    return padded(s, stack);
  }

  /** A square of zeros beside a matrix makes it wide, and adds no value but 0. */
  private static Svd padded(StepScope s, NDArray stack) {
    NDArray zeros =
        s.np.zerosLike(s.np.take(stack, s.np.zerosLike(s.positions(stack, 1)), o -> o.axis(2)));
    Svd parts = s.bare.svd(s.nd.concat(List.of(stack, zeros), o -> o.dim(2)));
    NDArray first = diagonalPositions(s, stack);
    NDArray vh = s.np.take(parts.vh(), s.positions(stack, 2), o -> o.axis(2));
    return new Svd(
        s.np.take(parts.u(), first, o -> o.axis(2)),
        s.np.take(parts.s(), first, o -> o.axis(1)),
        s.np.take(vh, first, o -> o.axis(1)));
  }

  /** The positions along the smaller side of a traced stack. */
  static NDArray diagonalPositions(StepScope s, NDArray stack) {
    return s.positions(s.np.diagonal(stack, o -> o.axis1(1).axis2(2)), 1);
  }

  /** For each place in a matrix, how far it lies to the right of the diagonal. */
  static NDArray offsets(StepScope s, NDArray matrices) {
    int ndim = matrices.shape().ndim();
    return s.np.subtract(
        s.positions(matrices, ndim - 1), s.np.expandDims(s.positions(matrices, ndim - 2), 1));
  }

  private static boolean isTall(NDArray stack) {
    return StepScope.unnotedShape(stack).get(1) > StepScope.unnotedShape(stack).get(2);
  }

  private static Svd transpose(StepScope s, Svd parts) {
    return new Svd(transpose(s, parts.vh()), parts.s(), transpose(s, parts.u()));
  }

  boolean isEmpty() {
    return StepScope.isEmpty(array);
  }

  long smallerSide() {
    return Math.min(rows(), columns());
  }

  NDArray stack(StepScope s, DType dtype) {
    NDArray real = s.cast(array, dtype);
    return s.keepsFree(array)
        ? FreeAxes.merge(s, real, 0, batchAxes())
        : s.reshape(real, Shape.of(batch().size(), rows(), columns()));
  }

  /** A result for each matrix, with the batch's own axes before these extents. */
  NDArray unstack(StepScope s, NDArray stacked) {
    if (s.keepsFree(array)) {
      return FreeAxes.unmerge(s, stacked, array, batchAxes());
    }
    Shape item = Extents.between(stacked.shape(), 1, stacked.shape().ndim());
    return s.reshape(stacked, Extents.append(batch(), item.toArray()));
  }

  NDArray zeros(StepScope s, DType dtype, long... extents) {
    return s.zeros(Extents.append(batch(), extents), dtype);
  }

  NDArray identity(StepScope s, DType dtype, long n) {
    if (n == 0 || batch().size() == 0) {
      return zeros(s, dtype, n, n);
    }
    NDArray one = s.nd.eye(n, o -> o.dtype(dtype));
    return s.broadcast(one, Extents.append(batch(), n, n));
  }

  /** A number for each matrix, as a float64 column. */
  NDArray column(StepScope s, String name, Operand operand) {
    NDArray values = operand.in(s, DType.FLOAT64);
    if (s.keepsFree(array) && !NDArrays.hasValues(values) && values.shape().ndim() <= batchAxes()) {
      NDArray each = s.np.expandDims(s.np.expandDims(values, -1), -1);
      NDArray corners = s.take(s.take(array, new long[1], -1), new long[1], -2);
      return s.np.reshape(s.broadcastLike(each, corners), Shape.of(-1, 1));
    }
    if (values.shape().size() != 1 && !Extents.fills(values.shape(), batch())) {
      throw new IllegalArgumentException(
          "%s has shape %s, which does not broadcast to the batch of matrices, %s"
              .formatted(name, values.shape(), batch()));
    }
    NDArray each = values.shape().size() == 1 ? values : s.broadcast(values, batch());
    return s.reshape(each, Shape.of(each.shape().size(), 1));
  }
}
