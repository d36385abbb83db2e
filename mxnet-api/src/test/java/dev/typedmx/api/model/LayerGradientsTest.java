package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.Optimizer;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gradients that the bare library gets wrong, fails on or crashes on. */
final class LayerGradientsTest extends ModelFixture {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void maxPoolingHasItsGradientOutsideTraining(int axes) {
    Map<String, String> window = Map.of("kernel", tuple(axes, 2), "pad", tuple(axes, 1));
    Map<String, NDArray> arrays = Map.of("data", noise(maps(2, 16, axes)));
    Symbol net =
        new Symbol().op("Pooling", "pool", "data", "kernel", tuple(axes, 2), "pad", tuple(axes, 1));

    assertSameInFloat64(
        arrays,
        false,
        (m, named) -> m.invoke("Pooling", List.of(named.get("data")), window).get(0));
    assertSameInFloat64(arrays, false, forward(net.json("pool")));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 1", "2, -1"})
  void aNormalizationBetweenConvolutionsOfAnyRankTrains(int axes, int axis) {
    String[] window = {"kernel", tuple(axes, 1), "num_filter", "16", "no_bias", "1"};
    Symbol net =
        new Symbol()
            .op("Convolution", "in", "data w", window)
            .op("BatchNorm", "bn", "in g b m v", "axis", "" + axis, "fix_gamma", "0")
            .op("Convolution", "out", "bn w", window);
    long[] kernel = maps(16, 16, axes);
    Arrays.fill(kernel, 2, kernel.length, 1);
    long size = axis == 1 ? 16 : 4;
    Map<String, NDArray> arrays = new TreeMap<>();
    arrays.put("data", noise(maps(2, 16, axes)));
    arrays.put("w", noise(kernel));
    List.of("g", "b", "m", "v").forEach(name -> arrays.put(name, noise(size)));

    assertSameInFloat64(arrays, true, forward(net.json("out")));
  }

  @Test
  void aDeconvolutionToOneFilterTrains() {
    Symbol net =
        new Symbol()
            .op(
                "Deconvolution",
                "up",
                "data w b",
                "kernel",
                "(3,3)",
                "num_filter",
                "1",
                "no_bias",
                "0");
    Map<String, NDArray> arrays =
        Map.of("data", noise(2, 16, 4, 4), "w", noise(16, 1, 3, 3), "b", noise(1));

    assertSameInFloat64(arrays, true, forward(net.json("up")));
  }

  @Test
  void aDeconvolutionCanHaveAComputedWeight() {
    assertSameInFloat64(
        Map.of("data", noise(2, 16, 4, 4), "w", noise(16, 16, 2, 2)),
        true,
        (m, named) ->
            m.npx()
                .deconvolution(
                    named.get("data"), m.np().multiply(named.get("w"), 2), Shape.of(2, 2), 16));
  }

  @Test
  void twoDeconvolutionsCanShareAWeight() {
    String[] window = {"kernel", "(2,2)", "num_filter", "16"};
    Symbol net =
        new Symbol()
            .op("Deconvolution", "first", "data w", window)
            .op("Deconvolution", "second", "first w", window);
    Map<String, NDArray> arrays = Map.of("data", noise(2, 16, 2, 2), "w", noise(16, 16, 2, 2));
    BiFunction<MX, Map<String, NDArray>, NDArray> twice =
        (m, named) -> {
          NDArray w = named.get("w");
          NDArray first = m.npx().deconvolution(named.get("data"), w, Shape.of(2, 2), 16);
          return m.npx().deconvolution(first, w, Shape.of(2, 2), 16);
        };

    assertSameInFloat64(arrays, true, twice);
    assertSameInFloat64(arrays, true, forward(net.json("second")));
  }

  @Test
  void weightDecayLeavesStatisticsThatHaveGradientsAttached() throws IOException {
    Model model = convnet();
    model.parameters().values().forEach(NDArray::attachGrad);
    NDArray variance = model.parameters().get("var1");
    Optimizer sgd = Optimizer.sgd(mx, model.parameters(), 0.5, o -> o.weightDecay(1));
    try (MX tape = mx.recording()) {
      model.forward(tape, Map.of("data", noise(2, 2, 4, 4))).get(0).backward();
    }
    float[] moved = variance.toFloatArray();
    sgd.step();

    assertThat(variance.toFloatArray()).isEqualTo(moved);
  }

  @Test
  void aModelHasGradientsOfHigherOrder() throws IOException {
    Model model = load(new Symbol().op("square", "y", "data").json("y"), Map.of());
    NDArray x = vector(3);
    x.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray slope = tape.gradients(model.forward(tape, Map.of("data", x)), List.of(x)).get(0);
      NDArray penalty = tape.np().square(slope);

      assertNear(penalty.toFloatArray(), 36);
      penalty.backward();
      assertNear(x.grad().toFloatArray(), 24);
    }
  }

  /** Loads a graph with the arrays of each call, and runs it. */
  private BiFunction<MX, Map<String, NDArray>, NDArray> forward(String json) {
    return (m, named) -> {
      Map<String, NDArray> parameters = new TreeMap<>(named);
      NDArray data = parameters.remove("data");
      try {
        return load(json, parameters).forward(m, Map.of("data", data)).get(0);
      } catch (IOException e) {
        throw new AssertionError(e);
      }
    };
  }

  /** oneDNN has no kernels for float64, so that runs on the library's own. */
  private void assertSameInFloat64(
      Map<String, NDArray> arrays,
      boolean training,
      BiFunction<MX, Map<String, NDArray>, NDArray> layer) {
    Map<String, NDArray> expected = differentiated(arrays, DType.FLOAT64, training, layer);
    differentiated(arrays, DType.FLOAT32, training, layer)
        .forEach(
            (name, array) ->
                assertThat(array.grad().toDoubleArray())
                    .usingTolerance(1e-3)
                    .containsExactly(expected.get(name).grad().toDoubleArray())
                    .inOrder());
    assertThat(mx.np().max(mx.np().abs(expected.get("data").grad())).item()).isGreaterThan(0.01);
  }

  private Map<String, NDArray> differentiated(
      Map<String, NDArray> arrays,
      DType dtype,
      boolean training,
      BiFunction<MX, Map<String, NDArray>, NDArray> layer) {
    Map<String, NDArray> variables = new TreeMap<>();
    arrays.forEach((name, array) -> variables.put(name, mx.np().cast(array, dtype)));
    variables.values().forEach(NDArray::attachGrad);
    try (MX tape = mx.recording(training)) {
      tape.np().sin(layer.apply(tape, variables)).backward();
    }
    return variables;
  }

  private static long[] maps(long rows, long channels, int axes) {
    return LongStream.concat(
            LongStream.of(rows, channels), LongStream.generate(() -> 4).limit(axes))
        .toArray();
  }

  private static String tuple(int axes, int extent) {
    return Collections.nCopies(axes, extent).toString();
  }
}
