package dev.typedmx.internal.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.stream.LongStream;

/** Making and filling diagonals. */
public final class Diagonals {
  private Diagonals() {}

  /**
   * {@return the result of {@code diag}}
   *
   * @param request the call
   */
  public static NDArray diag(Request request) {
    return request.inputs().get(0).shape().ndim() == 1
        ? diagflat(request)
        : Operands.moved(request);
  }

  /**
   * {@return the result of {@code diagflat}}
   *
   * @param request the call
   */
  public static NDArray diagflat(Request request) {
    NDArray v = request.inputs().get(0);
    long k = new Parameters(request).integer("k", 0);
    return StepScope.one(
        request,
        s ->
            StepScope.isEmpty(v)
                ? s.zeros(Shape.of(Math.abs(k), Math.abs(k)), v.dtype())
                : s.as(
                    s.run(request, s.np.ravel(s.as(v, Promotion.carrier(v.dtype())))), v.dtype()));
  }

  /**
   * {@return the array that {@code fillDiagonal} wrote}
   *
   * @param request the call
   */
  public static NDArray fill(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    Shape shape = a.shape();
    if (shape.ndim() != 2) {
      checkCube(shape);
    }
    long size = shape.size();
    long side = shape.get(-1);
    long step = LongStream.iterate(1, stride -> stride * side).limit(shape.ndim()).sum();
    long end = shape.ndim() == 2 && !p.flag("wrap", false) ? side * side : size;
    return StepScope.one(
        request,
        s -> {
          NDArray values =
              s.np.ravel(
                  p.has("val")
                      ? s.constant(p.number("val"), a.dtype())
                      : s.as(request.inputs().get(1), a.dtype()));
          long count = values.shape().size();
          if (count == 0) {
            return a;
          }
          long[] sources =
              LongStream.range(0, size)
                  .map(i -> i < end && i % step == 0 ? size + i / step % count : i)
                  .toArray();
          return s.np.take(s.np.append(a, values), s.array(sources, shape));
        });
  }

  static void checkCube(Shape shape) {
    if (shape.ndim() < 2 || LongStream.of(shape.toArray()).distinct().count() > 1) {
      throw new IllegalArgumentException(
          "A main diagonal needs two or more equal extents, but the shape is " + shape);
    }
  }
}
