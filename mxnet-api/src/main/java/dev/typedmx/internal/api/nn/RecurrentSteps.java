package dev.typedmx.internal.api.nn;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.LstmResult;
import dev.typedmx.api.ops.RnnResult;
import dev.typedmx.api.ops.RnnWithStateOptions;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an LSTM or a GRU over (steps, batch, inputs). */
public record RecurrentSteps(StepScope s, RecurrentWeights weights, double dropout) {
  /**
   * The output, and then the last states. With no first states, they are zeros. All is computed in
   * the dtype of the data.
   */
  public List<NDArray> run(
      NDArray data, NDArray flat, List<NDArray> states, @Nullable NDArray lengths) {
    long batch = StepScope.unnotedShape(data).get(1);
    Shape shape = Shape.of((long) weights.layers() * weights.directions(), batch, weights.hidden());
    check(states, lengths, shape, flat.dtype());
    if (batch == 0) {
      return nothing(data, shape);
    }
    List<NDArray> first =
        states.isEmpty() ? Collections.nCopies(2, zeros(data, shape)) : s.as(states, data.dtype());
    return fused(data, s.as(flat, data.dtype()), first, lengths);
  }

  private List<NDArray> nothing(NDArray data, Shape states) {
    Shape output = Shape.of(data.shape().get(0), 0, (long) weights.directions() * weights.hidden());
    return Stream.of(output, states, states)
        .limit(weights.lstm() ? 3 : 2)
        .map(shape -> s.zeros(shape, data.dtype()))
        .toList();
  }

  private List<NDArray> fused(
      NDArray data, NDArray flat, List<NDArray> first, @Nullable NDArray lengths) {
    boolean both = weights.directions() == 2;
    if (weights.lstm()) {
      LstmResult result =
          s.npx.rnnLstm(
              data,
              flat,
              first.get(0),
              first.get(1),
              weights.hidden(),
              weights.layers(),
              o -> {
                o.bidirectional(both).p(dropout);
                if (lengths != null) {
                  o.sequenceLength(lengths);
                }
              });
      return List.of(result.output(), result.state(), result.cell());
    }
    RnnResult result =
        s.npx.rnnWithState(
            data,
            flat,
            first.get(0),
            weights.hidden(),
            weights.layers(),
            RnnWithStateOptions.Mode.GRU,
            o -> {
              o.bidirectional(both).p(dropout);
              if (lengths != null) {
                o.sequenceLength(lengths);
              }
            });
    return List.of(result.output(), result.state());
  }

  private void check(List<NDArray> states, @Nullable NDArray lengths, Shape shape, DType dtype) {
    int count = weights.lstm() ? 2 : 1;
    if (!states.isEmpty() && states.size() != count) {
      throw new IllegalArgumentException(
          "%s needs %s or no states, but is given %s".formatted(weights, count, states.size()));
    }
    for (NDArray state : states) {
      InputCheck given = new InputCheck(weights.toString(), "a state", state).dtype(dtype);
      given.need(given.shape().equals(shape), () -> "states of shape " + shape);
    }
    if (lengths != null) {
      InputCheck given = new InputCheck(weights.toString(), "lengths", lengths);
      given.need(
          given.shape().equals(Shape.of(shape.get(1))),
          () -> "a length for each of " + shape.get(1) + " sequences");
    }
  }

  /** A trace makes them of the data, so that they follow its batch size. */
  private NDArray zeros(NDArray data, Shape shape) {
    if (!s.keepsFree(data)) {
      return s.zeros(shape, data.dtype());
    }
    NDArray column = s.nd.sliceAxis(s.nd.sliceAxis(data, 0, 0, 1L), 2, 0, 1L);
    return s.nd.broadcastAxis(
        s.nd.zerosLike(column), o -> o.axis(0, 2).size(shape.get(0), shape.get(2)));
  }
}
