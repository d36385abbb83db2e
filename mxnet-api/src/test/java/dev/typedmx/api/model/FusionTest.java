package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A model that has warmed up on zeros, where every form agrees, must be right for other values. */
final class FusionTest extends ModelFixture {
  private static final String[] POINTWISE = {"kernel", "(1,1)", "num_filter", "1", "no_bias", "1"};

  private final Symbol net =
      new Symbol()
          .op("Convolution", "conv", "data unit", POINTWISE)
          .op("BatchNorm", "x", "conv one zero zero one", "eps", "0");

  @ParameterizedTest
  @CsvSource({"elemwise_add, true", "elemwise_add, false", "_npi_add, true", "_npi_add, false"})
  void residualBlocksShareTheirOperands(String sum, boolean shortcutFirst) throws IOException {
    net.op("Activation", "rx", "x", "act_type", "relu")
        .op("Convolution", "a", "rx minus one", "kernel", "(1,1)", "num_filter", "1");
    for (String[] block : new String[][] {{"a", "b"}, {"b", "y"}}) {
      String in = block[0];
      net.op("Activation", "r" + in, in, "act_type", "relu")
          .op("Convolution", "h" + in, "r" + in + " half", POINTWISE)
          .op(sum, block[1], shortcutFirst ? in + " h" + in : "h" + in + " " + in);
    }
    Model model = warmed("y");

    assertNear(predict(model, pixel(3)), -2);
    assertNear(predict(model, pixel(-3)), 2.25f);
  }

  @Test
  void aLayerThatIsUsedTwiceIsNotAbsorbed() throws IOException {
    net.op("Activation", "r", "x", "act_type", "relu").op("elemwise_add", "twice", "x x");
    Model model = warmed("r twice conv");

    assertThat(model.predict(mx, Map.of("data", pixel(-3))).stream().map(NDArray::item))
        .containsExactly(0.0, -6.0, -3.0)
        .inOrder();
  }

  @Test
  void aSumLeavesTheInputThatItAdds() throws IOException {
    net.op("elemwise_add", "y", "data x");
    Model model = warmed("y");
    NDArray x = pixel(3);

    assertNear(predict(model, x), 6);
    assertNear(x.toFloatArray(), 3);
  }

  @Test
  void aNormalizationOfAnotherAxisIsNotFolded() throws IOException {
    Symbol rows =
        new Symbol()
            .op(
                "Convolution",
                "conv",
                "data w",
                "kernel",
                "(1,1)",
                "num_filter",
                "2",
                "no_bias",
                "1")
            .op(
                "BatchNorm",
                "y",
                "conv g zero zero one",
                "eps",
                "0",
                "axis",
                "3",
                "fix_gamma",
                "0");
    Model model =
        load(
            rows.json("y"),
            Map.of(
                "w",
                mx.np().ones(Shape.of(2, 1, 1, 1)),
                "g",
                vector(2, 3),
                "zero",
                vector(0, 0),
                "one",
                vector(1, 1)));
    for (int i = 0; i < WARM; i++) {
      predict(model, mx.np().zeros(Shape.of(1, 1, 1, 2)));
    }

    assertNear(predict(model, mx.np().ones(Shape.of(1, 1, 1, 2))), 2, 3, 2, 3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Activation act_type relu", "relu", "clip a_min 0 a_max 6"})
  void aRectifierKeepsNan(String rectifier) throws IOException {
    String[] words = rectifier.split(" ", -1);
    net.op(words[0], "y", "x", Arrays.copyOfRange(words, 1, words.length));
    Model model = warmed("y");

    assertThat(predict(model, pixel(Float.NaN))[0]).isNaN();
    assertNear(predict(model, pixel(-1)), 0);
    assertNear(predict(model, pixel(2)), 2);
  }

  @Test
  void aRectifierKeepsTheNanOfAWeight() throws IOException {
    net.op("Activation", "y", "x", "act_type", "relu");
    Model model = warmed("y");
    model.parameters().get("unit").copyFrom(new float[] {Float.NaN});

    for (int i = 0; i < WARM; i++) {
      assertThat(predict(model, pixel(1))[0]).isNaN();
    }
  }

  @ParameterizedTest
  @CsvSource({"softmax, 3", "softmax, 5000", "log_softmax, 3", "log_softmax, 5000"})
  void aSoftmaxIsNanInAllOfARowThatHasOne(String op, int columns) throws IOException {
    Model model = load(new Symbol().op(op, "y", "data").json("y"), Map.of());
    NDArray x = noise(2, columns);
    IntStream.range(0, WARM).forEach(i -> predict(model, x));
    float[] clean = predict(model, x);
    mx.set(x, Double.NaN, Index.at(0), Index.at(1));

    for (float[] y :
        List.of(predict(model, x), mx.invoke(op, List.of(x), Map.of()).get(0).toFloatArray())) {
      assertThat(y[0]).isNaN();
      assertThat(y[columns - 1]).isNaN();
      assertThat(y[columns]).isWithin(1e-5f).of(clean[columns]);
    }
  }

  @Test
  void maxPoolingKeepsNanAndTheLeastValue() throws IOException {
    float least = Float.NEGATIVE_INFINITY;
    NDArray x =
        mx.array(
            new float[] {Float.NaN, 1, 2, Float.NaN, least, least, least, 3}, Shape.of(1, 1, 8));
    float[] expected = {Float.NaN, Float.NaN, least, 3};
    Model model =
        load(
            new Symbol().op("Pooling", "y", "data", "kernel", "(2,)", "stride", "(2,)").json("y"),
            Map.of());
    IntStream.range(0, WARM).forEach(i -> predict(model, noise(1, 1, 8)));

    assertThat(predict(model, x)).isEqualTo(expected);
    assertThat(mx.npx().pooling(x, o -> o.kernel(2).stride(2)).toFloatArray()).isEqualTo(expected);
  }

  @Test
  void aSubstituteHidesNoMisspelledParameter() {
    assertFails(
        MXNetException.class,
        () -> mx.invoke("softmax", List.of(row(1, 2)), Map.of("axs", "0")),
        "axs");
  }

  @Test
  void theActivationKeepsNanEagerly() {
    assertThat(mx.npx().activation(vector(Float.NaN, -1, 2)).toFloatArray())
        .isEqualTo(new float[] {Float.NaN, 0, 2});
  }

  private Model warmed(String heads) throws IOException {
    Map<String, NDArray> parameters =
        Map.of(
            "unit",
            pixel(1),
            "minus",
            pixel(-1),
            "half",
            pixel(0.5f),
            "one",
            vector(1),
            "zero",
            vector(0));
    Model model = load(net.json(heads), parameters);
    for (int i = 0; i < WARM; i++) {
      predict(model, pixel(0));
    }
    return model;
  }

  private NDArray pixel(float value) {
    return mx.array(new float[] {value}, Shape.of(1, 1, 1, 1));
  }
}
