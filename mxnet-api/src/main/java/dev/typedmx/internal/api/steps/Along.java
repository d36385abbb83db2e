package dev.typedmx.internal.api.steps;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The first input of a request and its axis. Without an axis, the array is flattened. */
public record Along(NDArray array, int axis) {
  public static Along of(StepScope s, Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    if (p.has("axis")) {
      return new Along(a, Axes.of(p.integer("axis"), a.shape()));
    }
    return new Along(a.shape().ndim() == 1 ? a : s.np.ravel(a), 0);
  }

  public long extent() {
    return array.shape().get(axis);
  }

  /** The array's extents, with others in place of the axis. */
  public long[] extentsWith(long... extents) {
    return Axes.replacing(array.shape(), axis, extents);
  }

  /** The elements between two positions, which are read as a slice's are. */
  public NDArray slice(StepScope s, @Nullable Long from, @Nullable Long to) {
    NDArray carried = s.as(array, Promotion.carrier(array.dtype()));
    return s.as(FreeAxes.slice(s, carried, axis, from, to, 1), array.dtype());
  }

  /** Values repeated to the array's shape, with another extent on the axis. */
  public NDArray slab(StepScope s, NDArray values, long width) {
    if (!s.keepsFree(array)) {
      return s.broadcast(values, Shape.of(extentsWith(width)));
    }
    NDArray edge = s.broadcastLike(values, slice(s, null, 1L));
    return width == 1 ? edge : s.np.repeat(edge, Math.toIntExact(width), o -> o.axis(axis));
  }

  /**
   * Runs steps that change only the extent of the axis. If kernels do not take so many axes, those
   * on each side of it are merged meanwhile.
   */
  public NDArray onFewAxes(StepScope s, Function<Along, NDArray> steps) {
    Shape shape = array.shape();
    if (shape.ndim() <= StepScope.MAX_KERNEL_AXES) {
      return steps.apply(this);
    }
    long outer = Extents.between(shape, 0, axis).size();
    long inner = Extents.between(shape, axis + 1, shape.ndim()).size();
    NDArray result =
        steps.apply(new Along(s.np.reshape(array, Shape.of(outer, extent(), inner)), 1));
    return s.np.reshape(result, Shape.of(extentsWith(result.shape().get(1))));
  }

  /** Runs the request's operator on other inputs, along this axis. */
  public Call call(StepScope s, Request request, NDArray... inputs) {
    Call call = request.call(s, List.of(inputs));
    call.putLong("axis", axis);
    return call;
  }
}
