package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Recurrent layers' states, and attention's masks. */
@SuppressWarnings("typedmx") // It makes mistakes on purpose.
final class SequenceLayersTest extends LayerFixture {
  private final Nn lively = nn.withInitializer(Initializer.uniform(1));

  private NDArray steps(NDArray x, long from, long to) {
    return mx.get(x, Index.all(), Index.range(from, to));
  }

  private List<Recurrent> recurrents(Consumer<Recurrent.Options> options) {
    return List.of(lively.lstm(3, 4, options), lively.gru(3, 4, options));
  }

  @Test
  void statesCarryASequenceOn() {
    NDArray x = noise(2, 5, 3);
    for (Recurrent layer : recurrents(o -> o.layers(2).batchFirst(true))) {
      Recurrent.Result start = layer.run(mx, steps(x, 0, 2));
      Recurrent.Result rest = layer.run(mx, steps(x, 2, 5), start.states());

      assertClose("rest", rest.output(), steps(layer.forward(mx, x), 2, 5));
      assertThat(rest.states().get(0).shape()).isEqualTo(Shape.of(2, 2, 4));
      assertRefused("states of shape", () -> layer.run(mx, noise(3, 5, 3), start.states()));
      assertRefused("or no states", () -> layer.run(mx, x, List.of(x, x, x)));
    }
  }

  @Test
  void paddingPastALengthChangesNothing() {
    NDArray x = noise(1, 5, 3);
    for (Recurrent layer : recurrents(o -> o.bidirectional(true).batchFirst(true))) {
      Recurrent.Result padded = layer.run(mx, x, List.of(), mx.array(new int[] {3}));
      Recurrent.Result cut = layer.run(mx, steps(x, 0, 3));

      assertClose("output", steps(padded.output(), 0, 3), cut.output());
      assertClose("padding", steps(padded.output(), 3, 5), new double[16]);
      assertClose("state", padded.states().get(0), cut.states().get(0));
    }
  }

  @Test
  void attentionIsAMeanWeightedBySoftmax() {
    Initializer identity = (m, shape) -> m.array(new float[][] {{1, 0}, {0, 1}});
    Layer attention = nn.withInitializer(identity).multiHeadAttention(2, 1);
    double own = 1 / (1 + Math.exp(-1 / Math.sqrt(2)));

    assertClose(
        "y",
        attention.forward(mx, mx.array(new float[][][] {{{1, 0}, {0, 1}}})),
        own,
        1 - own,
        1 - own,
        own);
  }

  @Test
  void aMaskOfAnyFormHidesKeys() {
    Attention attention = lively.multiHeadAttention(6, 3);
    NDArray query = noise(2, 2, 6);
    NDArray memory = noise(2, 4, 6);
    NDArray seen = steps(memory, 0, 3);
    NDArray row = mx.array(new int[] {1, 2, 1, 0});
    for (Shape shape : List.of(Shape.of(2, 4), Shape.of(1, 2, 4), Shape.of(2, 3, 1, 4))) {
      NDArray mask = mx.np().broadcastTo(row, shape);

      assertClose(
          "mask " + shape,
          attention.attend(mx, query, memory, memory, mask),
          attention.attend(mx, query, seen, seen));
    }
    assertRefused("bools or integers", () -> attention.forward(mx, memory, noise(2, 4)));
    assertRefused("a mask of shape", () -> attention.forward(mx, memory, row));
  }

  @Test
  void aQueryThatSeesNothingHasNoNan() {
    Attention attention = lively.multiHeadAttention(2, 1);
    try (MX tape = mx.recording()) {
      NDArray y = attention.forward(tape, noise(1, 2, 2), tape.array(new boolean[1][2]));
      y.backward();

      assertClose("y", y, new double[4]);
      assertClose("slope", at(attention.parameters(), "query.weight").grad(), new double[4]);
    }
  }

  @Test
  void causalAttentionSeesOnlyThePast() {
    Attention attention = lively.multiHeadAttention(6, 2, o -> o.causal(true));
    NDArray x = noise(2, 4, 6);
    NDArray all = attention.forward(mx, x);

    assertClose("start", attention.forward(mx, steps(x, 0, 2)), steps(all, 0, 2));
    assertClose("end", attention.attend(mx, steps(x, 2, 4), x, x), steps(all, 2, 4));
  }
}
