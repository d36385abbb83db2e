package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.Stream;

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
        s -> s.unstack(s.np.transpose(s.run(request, s.as(request.inputs().get(0), DType.BOOL)))));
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
    for (long index : indices.toLongArray()) {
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
          Call call = request.without(Layouts.ORDER).call(s, List.of(s.as(indices, DType.INT64)));
          call.putLongs("shape", byColumns ? Layouts.reversed(extents) : extents);
          return s.unstack(byColumns ? s.np.flipud(call.one()) : call.one());
        });
  }

  /**
   * {@return the result of {@code diagIndicesFrom}}
   *
   * @param request the call
   */
  public static List<NDArray> diagonal(Request request) {
    Shape shape = request.inputs().get(0).shape();
    Diagonals.checkCube(shape);
    return StepScope.all(
        request,
        s -> Stream.generate(() -> s.np.arange(shape.get(0))).limit(shape.ndim()).toList());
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
    Shape shape =
        p.has("n")
            ? Shape.of(p.integer("n"), p.integer("m", p.integer("n")))
            : request.inputs().get(0).shape();
    if (shape.ndim() != 2) {
      throw new IllegalArgumentException("arr must be a matrix, but has shape " + shape);
    }
    NDArray rows = s.np.expandDims(s.np.arange(shape.get(0)), 1);
    return s.np.lessEqual(s.np.arange(shape.get(1)), s.np.add(rows, p.integer("k", 0) + shift));
  }
}
