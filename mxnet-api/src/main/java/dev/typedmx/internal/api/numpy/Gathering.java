package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.NpTakeOptions;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.Axes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Picking elements by position. */
public final class Gathering {
  private Gathering() {}

  /**
   * {@return the result of {@code take}}
   *
   * @param request the call
   */
  public static NDArray take(Request request) {
    NDArray indices = Axes.integers("indices", request.inputs().get(1));
    return StepScope.one(
        request,
        s -> {
          Along along = Along.of(s, request);
          DType dtype = along.array().dtype();
          if (StepScope.isEmpty(along.array()) || StepScope.isEmpty(indices)) {
            Shape shape = Shape.of(along.extentsWith(indices.shape().toArray()));
            if (shape.size() > 0) {
              throw new IllegalArgumentException("Nothing can be taken from an empty axis");
            }
            return s.zeros(shape, dtype);
          }
          NDArray positions = s.as(indices, DType.INT64);
          if ("raise".equals(request.parameter("mode"))) {
            NDArray counted =
                Scopes.isTracing(s)
                    ? s.np.add(positions, s.np.squeeze(s.extent(along.array(), along.axis())))
                    : s.np.add(positions, along.extent());
            positions = s.np.where(s.np.less(positions, 0), counted, positions);
          }
          return s.as(
              along
                  .call(s, request, s.as(along.array(), Promotion.carrier(dtype)), positions)
                  .one(),
              dtype);
        });
  }

  /**
   * {@return the result of {@code repeat}}
   *
   * @param request the call
   */
  public static NDArray repeat(Request request) {
    long[] counts = new Parameters(request).integers("repeats");
    if (LongStream.of(counts).anyMatch(count -> count < 0)) {
      throw new IllegalArgumentException("repeats cannot be negative: " + Arrays.toString(counts));
    }
    if (LongStream.of(counts).asDoubleStream().sum() > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("repeats must add up to less than 2^31");
    }
    return StepScope.one(
        request,
        s -> {
          Along along = Along.of(s, request);
          if (counts.length == 1) {
            return repeatEach(s, along, Math.toIntExact(counts[0]));
          }
          if (counts.length != along.extent()) {
            throw new IllegalArgumentException(
                "repeats has " + counts.length + " counts for an extent of " + along.extent());
          }
          long[] positions =
              IntStream.range(0, counts.length)
                  .boxed()
                  .flatMapToLong(i -> LongStream.range(0, counts[i]).map(unused -> i))
                  .toArray();
          return s.take(along.array(), positions, along.axis());
        });
  }

  /**
   * {@return the elements of an array, over and over}
   *
   * @param scope owns the result
   * @param a the array
   * @param shape the shape to fill
   */
  public static NDArray resize(Scope scope, NDArray a, Shape shape) {
    return StepScope.one(scope, s -> cycle(s, a, shape));
  }

  private static NDArray cycle(StepScope s, NDArray a, Shape shape) {
    return StepScope.isEmpty(a)
        ? s.zeros(shape, a.dtype())
        : s.np.take(
            a,
            s.np.reshape(s.np.arange(shape.size()), shape),
            o -> o.mode(NpTakeOptions.Mode.WRAP));
  }

  private static NDArray repeatEach(StepScope s, Along along, int count) {
    return count == 0 || StepScope.isEmpty(along.array())
        ? s.zeros(Shape.of(along.extentsWith(along.extent() * count)), along.array().dtype())
        : s.nd.repeat(along.array(), count, o -> o.axis(along.axis()));
  }
}
