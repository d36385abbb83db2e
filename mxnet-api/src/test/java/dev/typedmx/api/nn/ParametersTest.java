package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Optimizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names, freezing and files. */
final class ParametersTest extends LayerFixture {
  @TempDir Path folder;

  private record Gated(Layer body, NDArray gate) implements Layer {
    @Override
    public NDArray forward(MX mx, NDArray x) {
      return mx.np().multiply(body.forward(mx, x), gate);
    }

    @Override
    public Map<String, Layer> children() {
      return Map.of("body", body);
    }

    @Override
    public Map<String, NDArray> ownParameters() {
      return Map.of("gate", gate);
    }
  }

  private Sequence network() {
    NDArray gate = nn.parameter(Shape.of(3), Initializer.normal(1));
    return nn.sequence(nn.dense(2, 3), nn.relu(), new Gated(nn.batchNorm(3), gate), nn.dense(3, 1));
  }

  @Test
  void theyAreNamedAsGluonNamesThem() {
    Layer net = network();

    assertThat(String.join(" ", net.parameters().keySet()))
        .isEqualTo(
            "0.weight 0.bias 2.gate 2.body.gamma 2.body.beta 2.body.running_mean 2.body.running_var 3.weight 3.bias");
    assertThat(net.trainableParameters()).hasSize(7);
    assertThat(nn.instanceNorm(2).trainableParameters().keySet()).containsExactly("beta");
  }

  @Test
  void theirOrderIsTheSameInEachRun() {
    record Own(Map<String, NDArray> ownParameters) implements Layer {
      @Override
      public NDArray forward(MX mx, NDArray x) {
        return x;
      }
    }
    NDArray w = noise(1);
    Layer own = new Own(Map.of("e", w, "bb", w, "a", w, "ddd", w, "c", w, "f", w));
    assertThat(own.parameters().keySet()).isInOrder();
  }

  @Test
  void aFrozenLayerKeepsItsWeightsAndStatisticsWhileThoseAroundItLearn() {
    Sequence net = network();
    Optimizer sgd = Optimizer.sgd(mx, net.parameters(), 0.1, o -> o.weightDecay(0.1));
    Layer middle = net.layers().get(2).freeze();
    Map<String, String> frozen = values(middle);
    Map<String, String> first = values(net.layers().get(0));

    learn(net, noise(8, 2));
    sgd.step();
    assertThat(values(middle)).isEqualTo(frozen);
    assertThat(values(net.layers().get(0))).isNotEqualTo(first);

    net.unfreeze();
    learn(net, noise(8, 2));
    sgd.step();
    values(middle)
        .forEach((name, now) -> assertWithMessage(name).that(now).isNotEqualTo(frozen.get(name)));
    assertThat(at(middle.parameters(), "body.running_mean").hasGrad()).isFalse();
  }

  @Test
  void aNormalizationWithNothingToLearnFreezesToo() {
    Layer norm = nn.batchNorm(1, o -> o.scale(false).center(false));
    NDArray x = mx.array(new float[][] {{1}, {5}});
    try (MX training = mx.training()) {
      assertClose("frozen", norm.freeze().forward(training, x), 1, 5);
      assertClose("thawed", norm.unfreeze().forward(training, x), -1, 1);
    }
  }

  @Test
  void eachFormatGivesBackWhatWasSavedAndTrainingGoesOn() throws IOException {
    Layer net = nn.sequence(network(), nn.gru(1, 2, o -> o.layers(2).bidirectional(true)));
    for (String name : List.of("net.params", "net.npz", "net.safetensors")) {
      Layer first = network();
      Layer other = nn.sequence(first, nn.gru(1, 2, o -> o.layers(2).bidirectional(true)));
      long before = MX.liveHandles();
      net.save(folder.resolve(name));
      other.load(folder.resolve(name));

      assertThat(MX.liveHandles()).isEqualTo(before);
      assertThat(values(other)).isEqualTo(values(net));
      learn(first, noise(4, 2));
      Optimizer.sgd(mx, first.parameters(), 0.1).step();
    }
  }

  private void assertUnloadable(Layer net, String words, Consumer<Map<String, NDArray>> change)
      throws IOException {
    Map<String, NDArray> arrays = new LinkedHashMap<>(network().parameters());
    change.accept(arrays);
    Path file = folder.resolve("bad.params");
    mx.save(file, arrays);
    Map<String, String> kept = values(net);
    long before = MX.liveHandles();

    assertThat(assertThrows(IOException.class, () -> net.load(file)))
        .hasMessageThat()
        .contains(words);
    assertThat(values(net)).isEqualTo(kept);
    assertThat(MX.liveHandles()).isEqualTo(before);
  }

  @Test
  void aFileThatDoesNotFitChangesNothing() throws IOException {
    Layer net = network();

    assertUnloadable(net, "These parameters are missing: 3.bias.", a -> a.remove("3.bias"));
    assertUnloadable(net, "no parameters named 4.weight.", a -> a.put("4.weight", noise(1)));
    assertUnloadable(
        net,
        "3.weight has the shape (3, 1), but the layer needs (1, 3).",
        a -> a.put("3.weight", noise(3, 1)));
    assertUnloadable(net, "3.bias is int32", a -> a.put("3.bias", mx.array(new int[] {1})));
    assertUnloadable(net, "3.bias is given twice", a -> a.put("arg:3.bias", noise(1)));
  }

  @Test
  void optionsLetAPartLoadButNotNothing() throws IOException {
    Path file = folder.resolve("part.npz");
    NDArray weight = mx.array(new double[][] {{1, 2, 3}});
    mx.save(file, Map.of("arg:3.weight", weight, "head.weight", noise(1)));
    Layer net = network();

    assertThrows(IOException.class, () -> net.load(file, o -> o.allowMissing(true)));
    assertThrows(IOException.class, () -> net.load(file, o -> o.ignoreExtra(true)));
    net.load(file, o -> o.allowMissing(true).ignoreExtra(true));
    assertClose("weight", at(net.parameters(), "3.weight"), weight);
    assertThrows(
        IOException.class,
        () -> nn.dense(3, 1).load(file, o -> o.allowMissing(true).ignoreExtra(true)));
  }

  @Test
  void aSharedArrayNeedsOneOfItsNamesAndOneValue() {
    Layer dense = nn.dense(1, 1, o -> o.bias(false));
    Layer twice = nn.sequence(dense, dense);

    twice.load(Map.of("1.weight", mx.array(new float[][] {{3}})));
    assertRefused(
        "shared", () -> twice.load(Map.of("0.weight", noise(1, 1), "1.weight", noise(1, 1))));
    assertClose("y", twice.forward(mx, mx.array(new float[][] {{1}})), 9);
  }

  @Test
  void theFormsOfTheOlderGluonLoad() {
    Layer norm = nn.groupNorm(2, 4);
    norm.load(Map.of("gamma", mx.array(new float[] {1, 2}), "beta", noise(2)));
    assertClose("gamma", at(norm.parameters(), "gamma"), 1, 1, 2, 2);

    for (String stem : List.of("l0_", "_unfused.0.")) {
      Layer gru = nn.gru(1, 1);
      Map<String, NDArray> pieces = new HashMap<>();
      pieces.put(stem + "h2h_bias", mx.array(new float[] {9, 10, 11}));
      pieces.put(stem + "i2h_bias", mx.array(new float[] {6, 7, 8}));
      pieces.put(stem + "h2h_weight", mx.array(new float[][] {{3}, {4}, {5}}));
      assertRefused(stem + "i2h_weight is missing", () -> gru.load(pieces));
      pieces.put(stem + "i2h_weight", noise(1, 3));
      assertRefused("has the shape (1, 3)", () -> gru.load(pieces));
      pieces.put(stem + "i2h_weight", mx.array(new float[][] {{0}, {1}, {2}}));
      gru.load(pieces);

      assertClose(
          stem,
          at(gru.parameters(), "rnn_param"),
          IntStream.range(0, 12).asDoubleStream().toArray());
    }
  }
}
