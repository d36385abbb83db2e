package dev.typedmx.internal.api.nn;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.stream.IntStream;

/** The initializers that take more than one draw. */
public final class FirstValues {
  private FirstValues() {}

  public static NDArray orthogonal(StepScope s, Shape shape, double scale) {
    long rows = shape.get(0);
    NDArray drawn = s.np.random().normal(0, 1, o -> o.size(rows, shape.size() / rows));
    // Their product is uniform among such matrices, whatever signs the library gives the factors.
    Svd parts = s.np.linalg().svd(s.as(drawn, DType.FLOAT64), o -> o.fullMatrices(false));
    return s.np.reshape(s.np.multiply(s.np.matmul(parts.u(), parts.vh()), scale), shape);
  }

  public static NDArray bilinear(StepScope s, Shape shape) {
    if (shape.ndim() != 4) {
      throw new IllegalArgumentException(
          "bilinear needs the weight of a 2-D convolution, but its shape is " + shape);
    }
    NDArray plane = s.np.outer(tent(s, shape.get(2)), tent(s, shape.get(3)));
    return s.np.broadcastTo(plane, shape);
  }

  private static NDArray tent(StepScope s, long extent) {
    long factor = (extent + 1) / 2;
    double middle = (double) (2 * factor - 1 - factor % 2) / 2;
    return s.array(
        IntStream.range(0, Math.toIntExact(extent))
            .mapToDouble(i -> 1 - Math.abs(i - middle) / (double) factor)
            .toArray());
  }
}
