package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With AVX-512, oneDNN leaves a large dense weight in blocks, which must never show. */
final class DenseWeightsTest extends ModelFixture {
  private static final int UNITS = 192;
  private static final int WIDTH = 128;
  private static final String[] LAYER = {
    "num_hidden", "" + UNITS, "no_bias", "True", "flatten", "False"
  };

  private final NDArray w = noise(UNITS, WIDTH);
  private final NDArray exact = mx.np().cast(w, DType.FLOAT64);

  @Test
  void oneWeightServesAnyRows() {
    for (long[] rows : new long[][] {{1}, {7}, {130}, {2, 3}, {1}, {2, 1, 2, 3}, {7}}) {
      long[] extents = Arrays.copyOf(rows, rows.length + 1);
      extents[rows.length] = WIDTH;
      NDArray x = noise(extents);
      assertClose(dense(mx, x, w), product(x));
    }
    assertClose(w, exact);
  }

  @Test
  void aWeightIsReadAndWrittenInOrderAfterItsLayerRan() {
    NDArray x = noise(5, WIDTH);
    List<Runnable> uses =
        List.of(
            () -> assertClose(w, exact),
            () -> assertClose(mx.np().transpose(w), mx.np().transpose(exact)),
            () -> assertClose(mx.get(w, Index.at(70)), mx.get(exact, Index.at(70))),
            () -> assertClose(dense(mx, w, w), product(exact)),
            () -> List.of(w, exact).forEach(a -> mx.set(a, 2, Index.at(65))),
            () -> List.of(w, exact).forEach(a -> mx.np().multiply(a, 0.5, o -> o.out(a))),
            () -> List.of(w, exact).forEach(a -> a.buffer().putFloat(200, 3)));

    for (Runnable use : uses) {
      dense(mx, x, w).toFloatArray();
      use.run();
      assertClose(dense(mx, x, w), product(x));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void gradientsFollowPredictions(boolean training) {
    NDArray x = noise(5, WIDTH);
    NDArray head = noise(5, UNITS);
    x.attachGrad();
    w.attachGrad();
    for (int i = 0; i < 2; i++) {
      try (MX tape = mx.recording(training)) {
        dense(tape.paused().inference(), x, w).toFloatArray();
        NDArray y = dense(tape, x, w);
        dense(tape.paused().inference(), x, w).toFloatArray();
        y.backward(head);
      }
      assertClose(x.grad(), mx.np().matmul(mx.np().cast(head, DType.FLOAT64), exact));
      assertClose(w.grad(), mx.np().matmul(mx.np().transpose(head), x));
    }
  }

  @Test
  void threadsShareAWeightThatOthersRead() {
    NDArray x = noise(9, WIDTH);
    NDArray expected = product(x);
    IntStream.range(0, 40)
        .parallel()
        .forEach(
            i -> {
              try (MX own = MX.open()) {
                assertClose(dense(own, x, w), expected);
                assertClose(i % 3 == 0 ? own.np().add(w, 0) : w, exact);
              }
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"alone", "tied", "computed"})
  void aModelsWeightServesEveryLength(String kind) throws IOException {
    Symbol net = new Symbol().variable("data").op("negative", "minus", "w");
    net.op("negative", "again", "minus");
    net.op("FullyConnected", "fc", kind.equals("computed") ? "data again" : "data w", LAYER);
    Model model = load(net.json(kind.equals("tied") ? "fc again" : "fc"), Map.of("w", w));

    // The last is large enough for all the cores.
    for (int rows : new int[] {3, 40, 3, 800}) {
      for (int i = 0; i < WARM; i++) {
        NDArray x = noise(1, rows, WIDTH);
        List<NDArray> outputs = model.predict(mx, Map.of("data", x));
        assertClose(outputs.get(0), product(x));
        outputs.stream().skip(1).forEach(weight -> assertClose(weight, exact));
      }
    }
    model.export(folder.resolve("net"), 0);
    assertClose(mx.load(folder.resolve("net-0000.params")).get("arg:w"), exact);
  }

  private NDArray product(NDArray x) {
    return mx.np().matmul(mx.np().cast(x, DType.FLOAT64), mx.np().transpose(exact));
  }

  private static NDArray dense(MX m, NDArray x, NDArray weight) {
    return m.npx().fullyConnected(x, weight, UNITS, o -> o.flatten(false));
  }

  private static void assertClose(NDArray actual, NDArray expected) {
    assertThat(actual.shape()).isEqualTo(expected.shape());
    float[] found = actual.toFloatArray();
    float[] wanted = expected.toFloatArray();
    double error =
        IntStream.range(0, found.length)
            .mapToDouble(i -> Math.abs(found[i] - wanted[i]))
            .max()
            .orElse(0);
    assertWithMessage("largest error").that(error).isAtMost(1e-4);
  }
}
