package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.ops.BatchNormResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class BatchNormTest extends ModelFixture {
  private final NDArray gamma = vector(5);
  private final NDArray beta = vector(0);
  private final NDArray mean = vector(0);
  private final NDArray variance = vector(1);

  @Test
  void gammaScalesByDefaultAndIsNeverOverwritten() {
    NDArray x = row(1);

    assertNear(mx.npx().batchNorm(x, gamma, beta, mean, variance, o -> o.eps(0)).toFloatArray(), 5);
    assertNear(
        mx.nd()
            .batchNorm(x, gamma, beta, mean, variance, o -> o.eps(0).fixGamma(true))
            .toFloatArray(),
        1);
    NDArray pixel = mx.np().ones(Shape.of(1, 1, 1, 1));
    assertThat(mx.nd().contrib().batchNormWithRelu(pixel, gamma, beta, mean, variance).item())
        .isWithin(0.01)
        .of(5);
    assertNear(gamma.toFloatArray(), 5);
  }

  @Test
  void callsByNameAndGraphsKeepTheNativeDefault() throws IOException {
    Model model = model("eps", "0");
    List<NDArray> inputs = List.of(row(1), vector(5), beta, mean, variance);

    assertNear(predict(model, row(1)), 1);
    assertNear(model.forward(mx, Map.of("data", row(1))).get(0).toFloatArray(), 1);
    assertNear(gamma.toFloatArray(), 5);
    assertNear(mx.invoke("BatchNorm", inputs, Map.of("eps", "0")).get(0).toFloatArray(), 1);
  }

  @ParameterizedTest
  @CsvSource({
    "0,false,false",
    "1,false,false",
    "2,false,false",
    "1,true,false",
    "0,false,true",
    "2,true,true"
  })
  void statisticsMoveOnceForAForwardPass(int passes, boolean fixed, boolean asModel)
      throws IOException {
    NDArray x = column(2, 2);
    NDArray weight = row(3);
    (fixed ? weight : gamma).attachGrad();
    Model model =
        load(
            normalization("fix_gamma", "" + fixed)
                .op("FullyConnected", "fc", "bn w", "num_hidden", "1", "no_bias", "1")
                .json("fc"),
            Map.of("g", gamma, "b", beta, "m", mean, "v", variance, "w", weight));
    try (MX tape = mx.recording()) {
      NDArray y =
          asModel
              ? model.forward(tape, Map.of("data", x)).get(0)
              : tape.np()
                  .multiply(
                      tape.npx().batchNorm(x, gamma, beta, mean, variance, o -> o.fixGamma(fixed)),
                      weight);
      for (int i = 0; i < passes; i++) {
        y.backward(o -> o.retainGraph(true));
      }
    }

    assertNear(mean.toFloatArray(), 0.2f);
    assertNear(variance.toFloatArray(), 0.9f);
    assertNear(gamma.toFloatArray(), 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"FLOAT32", "FLOAT64"})
  void statisticsMoveInTrainingWithoutARecording(DType dtype) {
    List<NDArray> arrays =
        List.of(column(10, 30), gamma, beta, mean, variance).stream()
            .map(array -> mx.np().cast(array, dtype))
            .toList();

    BatchNormResult result =
        mx.training()
            .npx()
            .batchNormWithStats(
                arrays.get(0),
                arrays.get(1),
                arrays.get(2),
                arrays.get(3),
                arrays.get(4),
                o -> o.momentum(0.75));

    assertNear(result.mean().toFloatArray(), 20);
    assertNear(arrays.get(3).toFloatArray(), 5);
    assertNear(arrays.get(4).toFloatArray(), 25.75f);
  }

  @Test
  void theSynchronizedFormMovesItsStatisticsToo() {
    mx.training().nd().contrib().syncBatchNorm(column(1, 3), gamma, beta, mean, variance, "moves");

    assertNear(mean.toFloatArray(), 0.2f);
    assertNear(variance.toFloatArray(), 1);
    assertNear(gamma.toFloatArray(), 5);
  }

  @Test
  void globalStatisticsAndInferenceLeaveThem() {
    mx.training()
        .npx()
        .batchNorm(column(1, 3), gamma, beta, mean, variance, o -> o.useGlobalStats(true));
    mx.npx().batchNorm(column(1, 3), gamma, beta, mean, variance);

    assertNear(mean.toFloatArray(), 0);
  }

  @Test
  void oneLayerCanRunTwiceInARecording() {
    gamma.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray first =
          tape.npx().batchNorm(column(1, 3), gamma, beta, mean, variance, o -> o.eps(0));
      NDArray second =
          tape.npx().batchNorm(column(0, 4), gamma, beta, mean, variance, o -> o.eps(0));
      tape.np().add(first, second).backward(column(0, 1));
    }

    assertNear(mean.toFloatArray(), 0.38f);
    assertNear(gamma.grad().toFloatArray(), 2);
  }

  @Test
  void aLayerWithNothingToLearnTrainsOnItsBatch() throws IOException {
    NDArray x = column(1, 3);
    x.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray y = model("eps", "0").forward(tape, Map.of("data", x)).get(0);
      y.backward();
      assertNear(y.toFloatArray(), -1, 1);
    }

    assertNear(x.grad().toFloatArray(), 0, 0);
    assertNear(mean.toFloatArray(), 0.2f);
  }

  @Test
  void gradientsPassThroughTheStatistics() {
    NDArray x = column(1, 3);
    x.attachGrad();
    try (MX tape = mx.recording()) {
      BatchNormResult result =
          tape.npx().batchNormWithStats(x, gamma, beta, mean, variance, o -> o.eps(0));
      tape.np().add(result.mean(), result.inverseStd()).backward();
    }
    assertNear(x.grad().toFloatArray(), 1, 0);

    NDArray shift = vector(1);
    NDArray spread = vector(4);
    shift.attachGrad();
    spread.attachGrad();
    try (MX tape = mx.recording(false)) {
      tape.npx().batchNorm(row(3), gamma, beta, shift, spread, o -> o.eps(0)).backward();
    }
    assertNear(shift.grad().toFloatArray(), -2.5f);
    assertNear(spread.grad().toFloatArray(), -0.625f);
  }

  private NDArray column(float... values) {
    return mx.array(values, Shape.of(values.length, 1));
  }

  private static Symbol normalization(String... attributes) {
    return new Symbol().op("BatchNorm", "bn", "data g b m v", attributes);
  }

  private Model model(String... attributes) throws IOException {
    return load(
        normalization(attributes).json("bn"),
        Map.of("g", gamma, "b", beta, "m", mean, "v", variance));
  }
}
