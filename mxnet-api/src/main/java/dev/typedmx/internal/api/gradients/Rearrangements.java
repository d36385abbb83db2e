package dev.typedmx.internal.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Operators that only move, copy or convert elements. */
public final class Rearrangements {
  private Rearrangements() {}

  /**
   * {@return the elements that the call picks from its first input} It runs on their positions
   * instead.
   *
   * @param request the call
   */
  public static List<NDArray> gathered(Request request) {
    NDArray a = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          NDArray positions = s.np.arange(0, a.shape().size(), o -> o.dtype(DType.FLOAT64));
          List<NDArray> inputs = new ArrayList<>(request.inputs());
          inputs.set(0, s.np.reshape(positions, a.shape()));
          NDArray picked = request.call(s, inputs).one();
          return List.of(s.np.take(a, s.as(picked, DType.INT64)));
        });
  }

  /**
   * {@return the inputs, each in another shape or dtype}
   *
   * @param request the call
   */
  public static List<NDArray> converted(Request request) {
    return Surrogates.all(request, (s, results) -> request.inputs());
  }

  /**
   * {@return the last step of sequences that all have the full length}
   *
   * @param request the call
   */
  public static List<NDArray> lastStep(Request request) {
    int axis = (int) new Parameters(request).integer("axis", 0);
    NDArray steps = request.inputs().get(0);
    return Surrogates.one(request, (s, result) -> s.nd.sliceAxis(steps, axis, -1));
  }

  /**
   * {@return an array with values added at some indices}
   *
   * @param request the call
   */
  public static List<NDArray> indexAdd(Request request) {
    NDArray a = request.inputs().get(0);
    return Surrogates.one(
        request,
        (s, result) -> {
          NDArray indices = indices(s, request);
          // Where an index repeats, the values of this scatter are wrong, but not its gradient.
          return s.np.add(a, s.nd.scatterNd(values(s, request, indices), indices, a.shape()));
        });
  }

  /**
   * {@return an array with other values at some indices} Where an index repeats, one value is kept,
   * and only that has a gradient.
   *
   * @param request the call
   */
  public static List<NDArray> indexUpdate(Request request) {
    NDArray a = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          NDArray values = request.inputs().get(2);
          NDArray positions = s.np.reshape(s.np.arange(values.shape().size()), values.shape());
          NDArray none = s.full(a.shape(), -1L, DType.INT64);
          NDArray sources = s.run(request, none, request.inputs().get(1), positions);
          NDArray written = s.np.take(s.as(values, a.dtype()), s.np.maximum(sources, 0));
          return List.of(s.np.where(s.np.less(sources, 0), a, written));
        });
  }

  /**
   * {@return the result of {@code gather_nd}, with negative indices made positive}
   *
   * @param request the call
   */
  public static List<NDArray> fromTheEnd(Request request) {
    NDArray a = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> {
          NDArray indices = s.as(request.inputs().get(1), DType.INT64);
          long[] column = LongStream.generate(() -> 1).limit(indices.shape().ndim()).toArray();
          column[0] = indices.shape().get(0);
          NDArray extents =
              s.array(Extents.between(a.shape(), 0, (int) column[0]).toArray(), Shape.of(column));
          return List.of(s.run(request, a, s.np.mod(indices, extents)));
        });
  }

  /**
   * {@return a sorted array}
   *
   * @param request the call
   */
  public static List<NDArray> sort(Request request) {
    Call call = request.call(request.scope(), request.inputs());
    call.putText("axis", new Parameters(request).text("axis", "-1"));
    return call.all();
  }

  /** The indices, with a row for each axis that they select. */
  private static NDArray indices(StepScope s, Request request) {
    NDArray given = s.as(request.inputs().get(1), DType.INT64);
    return given.shape().ndim() == 2
        ? given
        : s.np.reshape(given, Shape.of(1, given.shape().size()));
  }

  /** The values, with a whole slice for each index. */
  private static NDArray values(StepScope s, Request request, NDArray indices) {
    Shape shape = request.inputs().get(0).shape();
    Shape slice = Extents.between(shape, (int) indices.shape().get(0), shape.ndim());
    Shape all = Extents.append(Shape.of(indices.shape().get(1)), slice.toArray());
    return s.np.broadcastTo(request.inputs().get(2), all);
  }
}
