package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.values.PlainRnn.BATCH;
import static dev.typedmx.api.values.PlainRnn.FEATURES;
import static dev.typedmx.api.values.PlainRnn.STEPS;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.RnnOptions.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class RecurrentTest extends OpenScope {
  private static final double UNBOUNDED = Double.POSITIVE_INFINITY;
  private static final int[] WHOLE = {STEPS, STEPS};

  private final Random random = new Random(1);

  private void compare(PlainRnn net, int[] lengths) {
    boolean lstm = net.mode().equals("lstm");
    boolean ragged = lengths != WHOLE;
    int passes = net.layers() * net.directions();
    Map<String, String> p = new HashMap<>();
    p.put("mode", net.mode());
    p.put("state_size", "" + net.hidden());
    p.put("num_layers", "" + net.layers());
    p.put("bidirectional", "" + (net.directions() - 1));
    p.put("state_outputs", "True");
    p.put("use_sequence_length", "" + ragged);
    if (net.projection() > 0) {
      p.put("projection_size", "" + net.projection());
    }
    if (Double.isFinite(net.bound())) {
      p.put("lstm_state_clip_min", "" + -net.bound());
      p.put("lstm_state_clip_max", "" + net.bound());
    }
    List<Shape> shapes =
        List.of(
            Shape.of(STEPS, BATCH, FEATURES),
            Shape.of(net.parameterCount()),
            Shape.of(passes, BATCH, net.width()),
            Shape.of(passes, BATCH, net.hidden()));
    new Comparison(
            net + " " + p,
            shapes.subList(0, lstm ? 4 : 3),
            (scope, arrays) -> {
              List<NDArray> inputs = new ArrayList<>(arrays);
              if (ragged) {
                inputs.add(scope.array(lengths));
              }
              return scope.invoke("RNN", inputs, p);
            },
            in -> net.run(new double[][] {in[0], in[1], in[2], in[in.length - 1]}, lengths))
        .check(random);
  }

  private void compareAll(int[] lengths) {
    for (String mode : List.of("rnn_tanh", "rnn_relu", "gru", "lstm")) {
      for (int layers = 1; layers <= 3; layers++) {
        for (int directions = 1; directions <= 2; directions++) {
          compare(new PlainRnn(mode, layers, directions, 1 + layers, 0, UNBOUNDED), lengths);
        }
      }
    }
  }

  @Test
  void everyKindAgreesWithPlainLoops() {
    compareAll(WHOLE);
  }

  @Test
  void eachSequenceStopsAtItsLength() {
    compareAll(new int[] {2, 3});
    compare(new PlainRnn("lstm", 2, 2, 2, 0, UNBOUNDED), new int[] {0, 1});
  }

  @Test
  void anLstmProjectsAndClips() {
    compare(new PlainRnn("lstm", 2, 2, 3, 2, UNBOUNDED), WHOLE);
    compare(new PlainRnn("lstm", 2, 2, 3, 0, 0.2), WHOLE);
  }

  @Test
  void oneStepIsTheTanhOfItsWeightedInput() {
    Shape one = Shape.of(1, 1, 1);
    NDArray weights = mx.array(new float[] {0.5f, 0, 0, 0});

    assertClose(npx.rnn(np.ones(one), weights, np.zeros(one), 1, 1, Mode.RNN_TANH), 0.4621);
  }

  @Test
  void theBackwardDirectionStartsAtTheLength() {
    assertClose(twoWay(1), 1, 1, 0, 0);
    assertRefused("lengths from 0 to 2", () -> twoWay(3));
  }

  private NDArray twoWay(int length) {
    return npx.rnn(
        mx.array(new float[] {1, 100}, Shape.of(2, 1, 1)),
        mx.array(new float[] {1, 1, 1, 1, 0, 0, 0, 0}),
        np.zeros(Shape.of(2, 1, 1)),
        1,
        1,
        Mode.RNN_RELU,
        o -> o.bidirectional(true).sequenceLength(mx.array(new int[] {length})));
  }

  @Test
  void trainingDropsBetweenTheLayers() {
    mx.seed(1);
    NDArray data = np.ones(Shape.of(1, 200, 1));
    NDArray weights = mx.array(new float[] {1, 0, 1, 0, 0, 0, 0, 0});
    NDArray state = np.zeros(Shape.of(2, 200, 1));
    NDArray dropped =
        mx.training().npx().rnn(data, weights, state, 1, 2, Mode.RNN_RELU, o -> o.p(0.5));

    assertClose(np.unique(dropped), 0, 2);
    assertThat(np.mean(dropped).item()).isWithin(0.3).of(1);
    assertClose(np.unique(npx.rnn(data, weights, state, 1, 2, Mode.RNN_RELU, o -> o.p(0.5))), 1);
  }
}
