package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layers, a loss, an optimizer and a metric together, as programs use them. */
final class WholeProgramsTest extends LayerFixture {
  private final NDArray labels = mx.array(new int[] {0, 1, 2, 3, 3, 2, 1, 0});
  @TempDir Path folder;

  @Test
  void aConvolutionalNetworkLearnsAndIsServed() {
    NDArray images = noise(8, 1, 8, 8);
    NDArray example = noise(1, 1, 8, 8);
    int steps = 30;
    List<Pair> loader = Collections.nCopies(steps, new Pair(images, labels));

    Nn nn = mx.nn();
    Layer net =
        nn.sequence(
            nn.conv2d(1, 16, 3),
            nn.batchNorm(16),
            nn.relu(),
            nn.flatten(),
            nn.dropout(0.1),
            nn.dense(16 * 6 * 6, 10));
    Optimizer adam =
        Optimizer.adamW(
            mx, net.parameters(), 0.01, o -> o.schedule(Schedule.cosine(steps)).clipNorm(1));
    for (Pair batch : loader) {
      try (MX tape = mx.recording()) {
        Losses.crossEntropy(tape, net.forward(tape, batch.first()), batch.second()).backward();
      }
      adam.step();
    }
    double right = Metrics.accuracy(mx, net.forward(mx, images), labels);

    assertThat(right).isEqualTo(1);
    if (TestedLine.IS_NEWEST) {
      Model served = net.toModel(mx, example);
      assertClose(
          "served", served.predict(mx, Map.of("data", images)).get(0), net.forward(mx, images));
    }
  }

  @Test
  void anLstmLearnsAndResumes() throws IOException {
    assertLearnsAndResumes(
        () ->
            nn.sequence(
                nn.embedding(20, 8),
                nn.lstm(8, 8, o -> o.batchFirst(true).bidirectional(true)),
                (m, x) -> m.get(x, Index.all(), Index.at(-1)),
                nn.dense(16, 4)));
  }

  @Test
  void aTransformerBlockLearnsAndResumes() throws IOException {
    assertLearnsAndResumes(
        () ->
            nn.sequence(
                nn.embedding(20, 8),
                nn.residual(nn.layerNorm(8), nn.multiHeadAttention(8, 2, o -> o.causal(true))),
                nn.residual(nn.layerNorm(8), nn.dense(8, 8, o -> o.flatten(false)), nn.gelu()),
                nn.dense(5 * 8, 4)));
  }

  private void assertLearnsAndResumes(Supplier<Layer> make) throws IOException {
    NDArray ids = mx.np().cast(mx.np().multiply(mx.np().abs(noise(8, 5)), 19), DType.INT32);
    Layer net = make.get();
    Optimizer adam = optimizer(net);
    double first = step(net, adam, ids);
    long handles = MX.liveHandles();
    for (int i = 0; i < 20; i++) {
      step(net, adam, ids);
    }
    assertThat(MX.liveHandles()).isEqualTo(handles);

    net.save(folder.resolve("net.params"));
    adam.save(folder.resolve("adam.params"));
    Layer twin = make.get();
    Optimizer resumed = optimizer(twin);
    twin.load(folder.resolve("net.params"));
    resumed.restore(folder.resolve("adam.params"));

    assertThat(step(net, adam, ids)).isLessThan(first / 2);
    step(twin, resumed, ids);
    assertThat(values(twin)).isEqualTo(values(net));
  }

  private Optimizer optimizer(Layer net) {
    return Optimizer.adamW(
        mx,
        net.parameters(),
        0.05,
        o -> o.weightDecay(0.01).schedule(Schedule.cosine(60)).clipNorm(1));
  }

  private double step(Layer net, Optimizer optimizer, NDArray x) {
    try (MX tape = mx.recording()) {
      NDArray loss = Losses.crossEntropy(tape, net.forward(tape, x), labels);
      loss.backward();
      optimizer.step();
      return loss.item();
    }
  }
}
