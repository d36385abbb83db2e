package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Internal;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * A scope for the steps of a function that takes several operator calls. Only the results outlive
 * it.
 */
final class StepScope extends Scope {
  final Np np = Np.on(this);
  final Internal bare = Internal.on(this);

  private StepScope(Scope parent) {
    super(parent, parent.device(), parent.isTraining());
  }

  /** Runs steps whose result refers to no array of theirs, or to ones that they had adopted. */
  static <T> T compute(Scope scope, Function<StepScope, T> steps) {
    try (StepScope s = new StepScope(scope)) {
      return steps.apply(s);
    }
  }

  /** Runs steps for one new array, which the scope then owns. */
  static NDArray one(Scope scope, Function<StepScope, NDArray> steps) {
    return compute(scope, s -> scope.adopt(steps.apply(s)));
  }

  static List<NDArray> all(Scope scope, Function<StepScope, List<NDArray>> steps) {
    return compute(scope, s -> steps.apply(s).stream().map(scope::adopt).toList());
  }

  /** Answers a request, in its {@code out} if it has one. The steps may return an input. */
  static NDArray one(Request request, Function<StepScope, NDArray> steps) {
    return compute(request.scope(), s -> s.deliver(request, steps.apply(s)));
  }

  static List<NDArray> all(Request request, Function<StepScope, List<NDArray>> steps) {
    return compute(
        request.scope(), s -> steps.apply(s).stream().map(a -> s.deliver(request, a)).toList());
  }

  private NDArray deliver(Request request, NDArray result) {
    if (request.out().isEmpty()) {
      return request.scope().adopt(request.inputs().contains(result) ? np.copy(result) : result);
    }
    NDArray out = request.out().get(0);
    OperatorChain.checkFits(result, out);
    return np.copy(result, o -> o.out(out));
  }

  /** Runs the request's operator, with its parameters, on other inputs. */
  NDArray run(Request request, NDArray... inputs) {
    return request.call(this, List.of(inputs)).one();
  }

  /** The array itself, if it has that dtype. */
  NDArray as(NDArray a, DType dtype) {
    return a.dtype() == dtype ? a : np.cast(a, dtype);
  }

  List<NDArray> as(List<NDArray> arrays, DType dtype) {
    return arrays.stream().map(a -> as(a, dtype)).toList();
  }

  NDArray real(NDArray a) {
    return as(a, Promotion.real(a.dtype()));
  }

  /** A 0-d array that holds a Long or a Double. */
  NDArray constant(Number value, DType dtype) {
    return full(Shape.of(), value, dtype);
  }

  NDArray full(Shape shape, Number value, DType dtype) {
    return Fills.full(this, shape, value, dtype);
  }

  NDArray zeros(long[] extents, DType dtype) {
    return np.zeros(Shape.of(extents), o -> o.dtype(dtype));
  }

  NDArray take(NDArray a, long[] positions, int axis) {
    return np.take(a, array(positions), o -> o.axis(axis));
  }

  /** The slices along the first axis, each without that axis. */
  List<NDArray> unstack(NDArray a) {
    return LongStream.range(0, a.shape().get(0))
        .mapToObj(i -> np.take(a, constant(i, DType.INT64), o -> o.axis(0)))
        .toList();
  }
}
