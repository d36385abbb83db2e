package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.nn.Samples.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layers as models, and models as layers. */
final class LayerModelsTest extends LayerFixture {
  private static final String SCALING =
      """
      {"nodes": [
        {"op": "null", "name": "x", "inputs": []},
        {"op": "null", "name": "fc_weight", "inputs": []},
        {"op": "FullyConnected", "name": "fc", "attrs": {"num_hidden": "2", "no_bias": "True"},
         "inputs": [[0, 0, 0], [1, 0, 0]]}],
       "arg_nodes": [0, 1], "heads": [[2, 0, 0]]}
      """;

  @TempDir Path folder;

  private NDArray predict(Model model, NDArray x) {
    return model.predict(mx, Map.of("data", x)).get(0);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
  void eachLayerBecomesAModelOfAnyBatchSize() {
    for (Sample sample : Samples.of(nn)) {
      Model model = sample.layer().toModel(mx, mx.np().abs(noise(sample.input().toArray())));
      long[] other = sample.input().toArray();
      other[0]++;
      // Some take the batch on their second axis.
      other[1] += sample.name().matches("lstm.*|gru.*|multi.*") ? 1 : 0;
      NDArray x = mx.np().abs(noise(other));

      assertClose(sample.name(), predict(model, x), sample.layer().forward(mx, x));
      assertThat(model.parameters()).isEqualTo(sample.layer().parameters());
    }
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
  void aModelPredictsInInferenceModeAndIsExported() throws IOException {
    Layer shared = nn.dense(3, 3);
    Layer net = nn.sequence(shared, nn.batchNorm(3), nn.dropout(0.5), shared);
    NDArray x = noise(8, 3);
    learn(net, x);
    Map<String, String> kept = values(net);
    try (MX training = mx.training()) {
      net.toModel(training, noise(1, 3)).export(folder.resolve("net"), 0);
    }
    Model loaded =
        mx.loadModel(folder.resolve("net-symbol.json"), folder.resolve("net-0000.params"));

    assertThat(values(net)).isEqualTo(kept);
    assertThat(loaded.signature().inputs().toString()).isEqualTo("{data=float32[batch, 3]}");
    assertClose("y", predict(loaded, x), net.forward(mx, x));
    net.load(folder.resolve("net-0000.params"));
    assertRefused("an example with elements", () -> net.toModel(mx, noise(0, 3)));
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
  void aTracedLayerLearnsAsTheLayerDoesAndKeepsWhatIsFrozen() {
    Supplier<Layer> make =
        () ->
            nn.sequence(
                nn.sequence(nn.dense(3, 4), nn.batchNorm(4)).freeze(),
                nn.dense(4, 4),
                nn.batchNorm(4, o -> o.center(false)),
                nn.dense(4, 2));
    Layer net = make.get();
    Layer twin = make.get();
    twin.load(net.parameters());
    NDArray x = noise(8, 3);
    learn(net, x);
    learn(nn.model(twin.toModel(mx, x)), x);
    net.parameters()
        .forEach(
            (name, array) -> {
              NDArray other = at(twin.parameters(), name);
              assertThat(other.hasGrad()).isEqualTo(array.hasGrad());
              assertClose(
                  name,
                  other.hasGrad() ? other.grad() : other,
                  array.hasGrad() ? array.grad() : array);
            });
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
  void aModelFollowsALayerThatIsUnfrozenLater() {
    Layer norm = nn.batchNorm(3).freeze();
    NDArray x = noise(4, 3);
    try (MX training = mx.training()) {
      Model model = norm.toModel(training, x);
      norm.unfreeze();
      assertClose(
          "y", model.forward(training, Map.of("data", x)).get(0), norm.forward(training, x));
    }
  }

  @Test
  @OnlyOn(line = "1.9", because = "2.0 can trace")
  void theOlderLineRefusesByName() {
    assertThat(
            assertThrows(
                UnsupportedOperationException.class, () -> nn.relu().toModel(mx, noise(1))))
        .hasMessageThat()
        .contains("toModel needs MXNet 2.0");
  }

  @Test
  void aLoadedModelLearnsUnlessItIsFrozen() throws IOException {
    Path symbol = Files.writeString(folder.resolve("fc-symbol.json"), SCALING);
    Layer base = nn.model(mx.loadModel(symbol, Map.of("fc_weight", noise(2, 3))));
    Layer net = nn.sequence(base, nn.dense(2, 1));
    Optimizer sgd = Optimizer.sgd(mx, net.parameters(), 0.1);
    Map<String, String> first = values(base);

    assertThat(net.parameters().keySet()).containsExactly("0.fc_weight", "1.weight", "1.bias");
    base.freeze();
    learn(net, noise(4, 3));
    sgd.step();
    assertThat(values(base)).isEqualTo(first);
    base.unfreeze();
    learn(net, noise(4, 3));
    sgd.step();
    assertThat(values(base)).isNotEqualTo(first);
  }
}
