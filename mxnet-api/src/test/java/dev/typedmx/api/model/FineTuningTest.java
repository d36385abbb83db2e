package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Optimizer;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class FineTuningTest extends ModelFixture {
  @Test
  void parametersAreTrainableOrAuxiliary() throws IOException {
    Model model = convnet();

    assertThat(model.auxiliaryStates().keySet()).containsExactly("mean1", "var1", "mean2", "var2");
    assertThat(model.trainableParameters().keySet())
        .containsExactly("w1", "gamma1", "beta1", "w2", "gamma2", "beta2", "w3", "b3");
    assertThat(model.parameters()).hasSize(12);
  }

  @Test
  void aPartEndsAtALayerAndSharesItsParameters() throws IOException {
    Model model = convnet();
    Model part = model.upTo("relu1");

    assertThat(part.outputNames()).containsExactly("relu1_output");
    assertThat(model.upTo("relu1_output").outputNames()).containsExactly("relu1_output");
    assertThat(part.layerNames())
        .containsExactly("conv1_output", "bn1_output", "relu1_output")
        .inOrder();
    assertThat(part.parameters().keySet())
        .containsExactly("w1", "gamma1", "beta1", "mean1", "var1");
    assertThat(part.parameters().get("w1")).isSameInstanceAs(model.parameters().get("w1"));
    assertThat(predict(part, noise(1, 2, 5, 5))).hasLength(16 * 25);
    assertFails(IllegalArgumentException.class, () -> model.upTo("rleu1_output"), "mean \"relu1\"");
    part.close();
    assertThat(predict(model, noise(1, 2, 5, 5))).hasLength(3);
  }

  @Test
  void aLayerWithSeveralOutputsGivesAllOrOne() throws IOException {
    Symbol net =
        new Symbol()
            .op("SliceChannel", "split", "data", "num_outputs", "2")
            .op("_Plus", "sum", "split:0 split:1");
    Model model = load(net.json("sum"), Map.of());

    assertThat(model.upTo("split").outputNames()).containsExactly("split_output0", "split_output1");
    assertNear(predict(model.upTo("split_output1"), row(1, 2)), 2);
  }

  @Test
  void aRandomizedReluDrawsItsSlopesInTraining() throws IOException {
    String[] slopes = {"act_type", "rrelu", "lower_bound", "0.25", "upper_bound", "0.75"};
    Model model = load(new Symbol().op("LeakyReLU", "a", "data", slopes).json("a"), Map.of());
    Map<String, NDArray> data = Map.of("data", row(-2, 2));

    assertNear(model.forward(mx, data).get(0).toFloatArray(), -1, 2);
    float drawn = model.forward(mx.training(), data).get(0).toFloatArray()[0];
    assertThat(drawn).isWithin(0.5f).of(-1);
    assertThat(drawn).isNotEqualTo(-1f);
  }

  @Test
  void aFrozenBaseGivesItsInferenceFeaturesWhileAHeadLearns() throws IOException {
    Model base = convnet().upTo("pool");
    NDArray x = noise(4, 2, 6, 6);
    float[] features = predict(base, x);
    float[] mean = base.parameters().get("mean1").toFloatArray();
    NDArray head = noise(1, 16);
    head.attachGrad();
    x.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray y = base.forward(tape, Map.of("data", x)).get(0);
      tape.npx().fullyConnected(y, head, 1).backward();
      assertNear(y.toFloatArray(), features);
    }

    assertThat(head.grad().toFloatArray()[0])
        .isWithin(1e-5f)
        .of(features[0] + features[16] + features[32] + features[48]);
    assertThat(mx.np().max(mx.np().abs(x.grad())).item()).isGreaterThan(0.0);
    assertThat(base.parameters().get("mean1").toFloatArray()).isEqualTo(mean);
  }

  @Test
  void onlyTheStatisticsOfTrainedLayersMove() throws IOException {
    Model model = convnet();
    NDArray x = noise(4, 2, 6, 6);
    Map<String, float[]> before = new HashMap<>();
    model.parameters().forEach((name, array) -> before.put(name, array.toFloatArray()));
    IntStream.range(0, WARM).forEach(i -> predict(model, x));
    NDArray conv1 = model.upTo("conv1").predict(mx, Map.of("data", x)).get(0);
    float batchMean = mx.np().mean(conv1, o -> o.axis(0, 2, 3)).toFloatArray()[0];
    Stream.of("w1", "beta1", "w2").forEach(name -> model.parameters().get(name).attachGrad());
    try (MX tape = mx.recording()) {
      model.forward(tape, Map.of("data", x)).get(0).backward();
    }
    model.parameters().values().forEach(NDArray::detachGrad);

    assertThat(model.parameters().get("mean1").toFloatArray()[0])
        .isWithin(1e-5f)
        .of(0.9f * before.get("mean1")[0] + 0.1f * batchMean);
    for (String name : List.of("mean2", "var2", "gamma1")) {
      assertThat(model.parameters().get(name).toFloatArray()).isEqualTo(before.get(name));
    }
    assertNear(predict(model, x), model.forward(mx, Map.of("data", x)).get(0).toFloatArray());
  }

  @Test
  void predictionsFollowAnOptimizerEvenIfEveryParameterHasAGradient() throws IOException {
    Model model = convnet().upTo("pool");
    Map<String, NDArray> inputs = Map.of("data", noise(4, 2, 6, 6));
    double before = mx.np().sum(model.predict(mx, inputs).get(0)).item();
    model.parameters().values().forEach(NDArray::attachGrad);
    Optimizer sgd = Optimizer.sgd(mx, model.parameters(), 0.1);
    for (int step = 0; step < 10; step++) {
      try (MX tape = mx.recording()) {
        model.forward(tape, inputs).get(0).backward();
      }
      sgd.step();
    }

    assertThat(mx.np().sum(model.predict(mx, inputs).get(0)).item()).isLessThan(before / 2);
  }

  @Test
  void aLossHeadGivesItsLossesGradientOnlyWithALabel() throws IOException {
    Symbol net = new Symbol().op("SoftmaxOutput", "softmax", "data softmax_label");
    Model model = load(net.json("softmax"), Map.of());
    NDArray x = row(0, 0);
    x.attachGrad();
    try (MX tape = mx.recording()) {
      model.forward(tape, Map.of("data", x, "softmax_label", vector(1))).get(0).backward();
      assertNear(x.grad().toFloatArray(), 0.5f, -0.5f);
      NDArray shares = model.forward(tape, Map.of("data", x)).get(0);
      tape.np().multiply(shares, row(1, 0)).backward();
      assertNear(x.grad().toFloatArray(), 0.25f, -0.25f);
    }
  }

  @Test
  void aGradientThatTheLibraryGetsWrongIsRefused() throws IOException {
    Model model = load(new Symbol().op("_contrib_box_iou", "y", "data data").json("y"), Map.of());
    NDArray x = row(0, 0, 1, 1);
    x.attachGrad();
    Map<String, NDArray> inputs = Map.of("data", x);

    try (MX tape = mx.recording()) {
      NDArray overlap = model.forward(tape, inputs).get(0);
      assertNear(overlap.toFloatArray(), 1);
      assertFails(IllegalStateException.class, overlap::backward, "_contrib_box_iou");
    }
  }

  @Test
  void forwardRefusesAScopeAroundARecording() throws IOException {
    Model model = convnet();
    Map<String, NDArray> inputs = Map.of("data", noise(1, 2, 6, 6));
    try (MX tape = mx.recording()) {
      assertThrows(IllegalStateException.class, () -> model.forward(mx, inputs));
      assertThat(model.forward(tape, inputs)).hasSize(1);
    }
  }
}
