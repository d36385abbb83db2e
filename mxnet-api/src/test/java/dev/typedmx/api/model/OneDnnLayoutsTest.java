package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Graphs on which the bare library fails or crashes. */
final class OneDnnLayoutsTest extends ModelFixture {
  @ParameterizedTest
  @ValueSource(strings = {"broadcast_mul", "_npi_multiply"})
  void aSqueezeAndExcitationBlockRunsAndTrains(String product) throws IOException {
    String[] pointwise = {"kernel", "(1,1)", "num_filter", "32", "no_bias", "1"};
    Symbol net =
        new Symbol()
            .op("Convolution", "map", "data w", pointwise)
            .op("_contrib_AdaptiveAvgPooling2D", "mean", "map", "output_size", "1")
            .op("Convolution", "gate", "mean v", pointwise)
            .op(product, "product", "map gate")
            .op("abs", "scaled", "product");
    NDArray w = mx.np().divide(mx.np().ones(Shape.of(32, 32, 1, 1)), 32);
    Model model = load(net.json("scaled"), Map.of("w", w, "v", w));
    NDArray x = mx.np().multiply(mx.np().ones(Shape.of(2, 32, 8, 8)), 3);
    float[] expected = new float[2 * 32 * 8 * 8];
    Arrays.fill(expected, 9);
    for (int i = 0; i < WARM; i++) {
      assertThat(predict(model, x)).isEqualTo(expected);
    }
    x.attachGrad();
    try (MX tape = mx.recording()) {
      model.forward(tape, Map.of("data", x)).get(0).backward();
    }
    Arrays.fill(expected, 6);
    assertThat(x.grad().toFloatArray()).isEqualTo(expected);
  }

  @Test
  void rowsCanBeNormalizedAfterOnePixelMapsOfTheirSize() throws IOException {
    NDArray ones = mx.np().ones(Shape.of(256));
    NDArray zeros = mx.np().zeros(Shape.of(256));
    NDArray w = mx.np().ones(Shape.of(256, 256, 3, 3));
    Map<String, NDArray> arrays = Map.of("w", w, "g", ones, "b", zeros, "m", zeros, "v", ones);
    String[] window = {
      "kernel", "(3,3)", "pad", "(1,1)", "stride", "(2,2)", "num_filter", "256", "no_bias", "1"
    };
    Symbol maps =
        new Symbol().op("Convolution", "c", "data w", window).op("BatchNorm", "bn", "c g b m v");
    Symbol rows = new Symbol().op("BatchNorm", "bn", "data g b m v");
    float scale = (float) (1 / Math.sqrt(1.001));

    assertThat(predict(load(maps.json("bn"), arrays), mx.np().ones(Shape.of(1, 256, 2, 2)))[0])
        .isWithin(1e-2f)
        .of(1024 * scale);
    assertThat(predict(load(rows.json("bn"), arrays), mx.np().ones(Shape.of(1, 256)))[255])
        .isWithin(1e-5f)
        .of(scale);
  }

  @Test
  void rowsCanBeNormalizedEagerlyAndAlongAnyAxisAfterSuchMaps() throws IOException {
    NDArray ones = mx.np().ones(Shape.of(256));
    NDArray zeros = mx.np().zeros(Shape.of(256));
    NDArray w = mx.np().ones(Shape.of(256, 256, 3, 3));
    NDArray x = mx.np().ones(Shape.of(1, 256, 2, 2));
    NDArray maps = mx.npx().convolution(x, w, Shape.of(3, 3), 256, o -> o.pad(1, 1).stride(2, 2));
    float scale = (float) (1 / Math.sqrt(1.001));
    float[] expected = new float[256];
    Arrays.fill(expected, scale);
    Symbol last = new Symbol().op("BatchNorm", "bn", "data g b m v", "axis", "-1");
    Model model = load(last.json("bn"), Map.of("g", ones, "b", zeros, "m", zeros, "v", ones));

    assertThat(mx.npx().batchNorm(maps, ones, zeros, zeros, ones).toFloatArray()[0])
        .isWithin(1e-2f)
        .of(1024 * scale);
    for (Shape shape : List.of(Shape.of(1, 256), Shape.of(1, 256, 1))) {
      NDArray rows = mx.np().ones(shape);
      assertNear(mx.npx().batchNorm(rows, ones, zeros, zeros, ones).toFloatArray(), expected);
    }
    assertNear(predict(model, mx.np().ones(Shape.of(1, 1, 256))), expected);
  }

  @Test
  void aGateThatIsPooledByAWindowRuns() throws IOException {
    String[] pointwise = {"kernel", "(1,1)", "num_filter", "32", "no_bias", "1"};
    Symbol net =
        new Symbol()
            .op("Convolution", "map", "data w", pointwise)
            .op("Pooling", "mean", "map", "kernel", "(4,4)", "pool_type", "avg")
            .op("Convolution", "gate", "mean w", pointwise)
            .op("_npi_multiply", "product", "map gate")
            .op("abs", "scaled", "product");
    NDArray w = mx.np().divide(mx.np().ones(Shape.of(32, 32, 1, 1)), 32);
    float[] expected = new float[32 * 4 * 4];
    Arrays.fill(expected, 1);

    assertNear(
        predict(load(net.json("scaled"), Map.of("w", w)), mx.np().ones(Shape.of(1, 32, 4, 4))),
        expected);
  }

  @Test
  void aNormalizationOfRowsTrains() throws IOException {
    NDArray beta = vector(0);
    NDArray mean = vector(0);
    Symbol rows = new Symbol().op("BatchNorm", "bn", "data g b m v", "eps", "1e-9");
    Model model =
        load(rows.json("bn"), Map.of("g", vector(1), "b", beta, "m", mean, "v", vector(1)));
    beta.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray y =
          model.forward(tape, Map.of("data", mx.array(new float[] {1, 3}, Shape.of(2, 1)))).get(0);
      y.backward();
      assertThat(y.shape()).isEqualTo(Shape.of(2, 1));
      assertNear(y.toFloatArray(), -1, 1);
    }

    assertNear(beta.grad().toFloatArray(), 2);
    assertNear(mean.toFloatArray(), 0.2f);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sum", "size"})
  void aSumOfFeatureMapsBroadcastsOnlyWhenItsInputsNeedThat(String head) throws IOException {
    String[] pointwise = {"kernel", "(1,1)", "num_filter", "16", "no_bias", "1"};
    Symbol net =
        new Symbol()
            .op("Convolution", "left", "data w", pointwise)
            .op("Convolution", "right", "other w", pointwise)
            .op("_npi_add", "sum", "left right")
            .op("abs", "size", "sum");
    NDArray w = mx.np().divide(mx.np().ones(Shape.of(16, 16, 1, 1)), 16);
    Model model = load(net.json(head), Map.of("w", w));
    float[] threes = new float[2 * 16 * 4 * 4];
    Arrays.fill(threes, 3);

    for (long rows : new long[] {2, 1, 2}) {
      NDArray other = mx.np().multiply(mx.np().ones(Shape.of(rows, 16, 4, 4)), 2);
      Map<String, NDArray> inputs =
          Map.of("data", mx.np().ones(Shape.of(2, 16, 4, 4)), "other", other);
      for (int i = 0; i < WARM; i++) {
        assertNear(model.predict(mx, inputs).get(0).toFloatArray(), threes);
      }
      other.attachGrad();
      try (MX tape = mx.recording()) {
        NDArray sum = model.forward(tape, inputs).get(0);
        sum.backward();
        assertNear(sum.toFloatArray(), threes);
      }
      assertThat(other.grad().toFloatArray()[0]).isWithin(1e-5f).of(rows == 1 ? 2 : 1);
    }
  }
}
