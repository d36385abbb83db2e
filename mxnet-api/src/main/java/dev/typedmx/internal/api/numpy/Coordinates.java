package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that give an int64 array of coordinates for each axis. */
public final class Coordinates {
  private Coordinates() {}

  /**
   * {@return the result of {@code nonzero}}
   *
   * @param request the call
   */
  public static List<NDArray> nonzero(Request request) {
    return StepScope.all(
        request,
        s -> {
          NDArray a = request.inputs().get(0);
          if (a.shape().ndim() > StepScope.MAX_KERNEL_AXES) {
            return byDivision(s, s.np.flatnonzero(a), a.shape());
          }
          return s.unstack(
              s.np.transpose(s.run(request, s.as(a, DType.BOOL))), Math.max(1, a.shape().ndim()));
        });
  }

  /**
   * {@return the result of {@code flatnonzero}}
   *
   * @param request the call
   */
  public static NDArray flatnonzero(Request request) {
    return StepScope.one(request, s -> s.np.nonzero(s.np.ravel(request.inputs().get(0))).get(0));
  }

  /**
   * {@return the result of {@code unravelIndex}}
   *
   * @param request the call
   */
  public static List<NDArray> unravel(Request request) {
    NDArray indices = Axes.integers("indices", request.inputs().get(0));
    long[] extents = new Parameters(request).integers("shape");
    long size = Shape.of(extents).size();
    for (long index : NDArrays.hasValues(indices) ? indices.toLongArray() : new long[0]) {
      if (index < 0 || index >= size) {
        throw Axes.outside(index, size);
      }
    }
    boolean byColumns = Layouts.isByColumns(request);
    return StepScope.all(
        request,
        s -> {
          if (extents.length == 0 || StepScope.isEmpty(indices)) {
            return s.unstack(
                s.zeros(
                    Extents.append(Shape.of(extents.length), indices.shape().toArray()),
                    DType.INT64));
          }
          NDArray flat = s.as(indices, DType.INT64);
          if (!NDArrays.hasValues(indices)) {
            NDArray inside = s.np.equal(s.np.remainder(flat, size), flat);
            flat =
                ValueChecks.provided(s, flat, inside, "A position is outside an extent of " + size);
          }
          Call call = request.without(Layouts.ORDER).call(s, List.of(flat));
          call.putLongs("shape", byColumns ? Layouts.reversed(extents) : extents);
          return s.unstack(byColumns ? s.np.flipud(call.one()) : call.one(), extents.length);
        });
  }

  /**
   * {@return the result of {@code diagIndicesFrom}}
   *
   * @param request the call
   */
  public static List<NDArray> diagonal(Request request) {
    NDArray a = request.inputs().get(0);
    Shape shape = StepScope.unnotedShape(a);
    Diagonals.checkCube(shape);
    // Stacking refuses a trace's other inputs, unless they are cubes too.
    return StepScope.all(
        request,
        s ->
            s.unstack(
                s.np.stack(
                    IntStream.range(0, shape.ndim())
                        .mapToObj(axis -> positions(s, a, axis))
                        .toList()),
                shape.ndim()));
  }

  private static NDArray positions(StepScope s, NDArray a, int axis) {
    return s.keepsFree(a) ? s.positions(a, axis) : s.np.arange(a.shape().get(axis));
  }

  /**
   * {@return the result of {@code trilIndices}}
   *
   * @param request the call
   */
  public static List<NDArray> lower(Request request) {
    return StepScope.all(request, s -> s.np.nonzero(triangle(s, request, 0)));
  }

  /**
   * {@return the result of {@code triuIndices}}
   *
   * @param request the call
   */
  public static List<NDArray> upper(Request request) {
    return StepScope.all(request, s -> s.np.nonzero(s.np.logicalNot(triangle(s, request, -1))));
  }

  private static NDArray triangle(StepScope s, Request request, int shift) {
    Parameters p = new Parameters(request);
    NDArray rows;
    NDArray columns;
    if (p.has("n")) {
      Shape shape = Shape.of(p.integer("n"), p.integer("m", p.integer("n")));
      rows = s.np.arange(shape.get(0));
      columns = s.np.arange(shape.get(1));
    } else {
      NDArray a = request.inputs().get(0);
      if (a.shape().ndim() != 2) {
        throw new IllegalArgumentException("arr must be a matrix, but has shape " + a.shape());
      }
      rows = positions(s, a, 0);
      columns = positions(s, a, 1);
    }
    return s.np.lessEqual(columns, s.np.add(s.np.expandDims(rows, 1), p.integer("k", 0) + shift));
  }

  private static List<NDArray> byDivision(StepScope s, NDArray flat, Shape shape) {
    List<NDArray> coordinates = new ArrayList<>();
    NDArray rest = flat;
    for (int axis = shape.ndim() - 1; axis >= 0; axis--) {
      Division.Cut cut = Division.cut(s, rest, s.constant(shape.get(axis), DType.INT64));
      coordinates.add(0, cut.remainder());
      rest = cut.quotient();
    }
    return coordinates;
  }
}
