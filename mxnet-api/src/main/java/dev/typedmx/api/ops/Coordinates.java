package dev.typedmx.api.ops;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.Stream;

/** Functions that give an int64 array of coordinates for each axis. */
final class Coordinates {
  private Coordinates() {}

  static List<NDArray> nonzero(Request request) {
    return Scratch.all(
        request,
        s -> s.unstack(s.np.transpose(s.run(request, s.as(request.inputs().get(0), DType.BOOL)))));
  }

  static NDArray flatnonzero(Request request) {
    return Scratch.one(request, s -> s.np.nonzero(s.np.ravel(request.inputs().get(0))).get(0));
  }

  static List<NDArray> unravel(Request request) {
    NDArray indices = Axes.integers("indices", request.inputs().get(0));
    long size = Shape.of(new Parameters(request).integers("shape")).size();
    for (long index : indices.toLongArray()) {
      if (index < 0 || index >= size) {
        throw Axes.outside(index, size);
      }
    }
    return Scratch.all(request, s -> s.unstack(s.run(request, s.as(indices, DType.INT64))));
  }

  static List<NDArray> diagonal(Request request) {
    Shape shape = request.inputs().get(0).shape();
    Diagonals.checkCube(shape);
    return Scratch.all(
        request,
        s -> Stream.generate(() -> s.np.arange(shape.get(0))).limit(shape.ndim()).toList());
  }

  static List<NDArray> lower(Request request) {
    return Scratch.all(request, s -> s.np.nonzero(triangle(s, request, 0)));
  }

  static List<NDArray> upper(Request request) {
    return Scratch.all(request, s -> s.np.nonzero(s.np.logicalNot(triangle(s, request, -1))));
  }

  private static NDArray triangle(Scratch s, Request request, int shift) {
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
