package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Map.entry;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.ffi.Adt;
import dev.typedmx.ffi.PackedFunction;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What oneDNN leaves in a layout of its own must mean the same as a plain copy. */
final class BlockedLayoutsTest extends ModelFixture {
  private static final Map<String, BiFunction<MX, NDArray, NDArray>> USES =
      Map.ofEntries(
          entry("mean", (m, p) -> m.np().mean(p, o -> o.axis(-2, -1))),
          entry("sum", (m, p) -> m.nd().sum(p, o -> o.axis(1))),
          entry("softmax", (m, p) -> m.npx().softmax(p)),
          entry("logSoftmax", (m, p) -> m.npx().logSoftmax(p, o -> o.axis(1))),
          entry("stack", (m, p) -> m.np().stack(List.of(p, p))),
          entry("concatenate", (m, p) -> m.np().concatenate(List.of(p, p), o -> o.axis(1))),
          entry("get", (m, p) -> m.get(p, Index.range(0, 1), Index.range(1, 5))),
          entry("transpose", (m, p) -> m.np().transpose(p)),
          entry("split", (m, p) -> m.np().split(p, 2).get(1)),
          entry("square", (m, p) -> m.np().multiply(p, p)));

  @ParameterizedTest
  @CsvSource({"1, 16", "2, 16", "2, 48", "3, 32"})
  void aConvolutionsResultIsAsItsPlainCopy(int axes, int filters) {
    NDArray x = noise(extents(2, 16, axes, 4));
    NDArray w = noise(extents(filters, 16, axes, 3));
    NDArray plain = copied(convolved(mx, x, w));

    USES.forEach(
        (name, use) -> {
          assertSame(name, use.apply(mx, convolved(mx, x, w)), use.apply(mx, plain));
          x.attachGrad();
          plain.attachGrad();
          try (MX tape = mx.recording()) {
            tape.np().sin(use.apply(tape, plain)).backward();
            convolved(tape, x, w).backward(copied(plain.grad()));
            NDArray expected = copied(x.grad());
            tape.np().sin(use.apply(tape, convolved(tape, x, w))).backward();
            assertSame(name + "'s gradient", x.grad(), expected);
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "1, relu, max, 0",
    "16, relu, max, 0",
    "48, tanh, avg, 0",
    "3, relu, avg, 0",
    "16, relu, max, NaN",
    "16, relu, max, Infinity"
  })
  void aModelsStackedLayersHaveTheGradientsOfSeparateCalls(
      int filters, String activation, String pool, float corner) throws IOException {
    Map<String, String> window = Map.of("kernel", "(2,2)", "stride", "(2,2)", "pool_type", pool);
    String[] convolution = {
      "kernel", "(3,3)", "pad", "(1,1)", "no_bias", "True", "num_filter", "" + filters
    };
    Map<String, String> convolving =
        Map.of("kernel", "(3,3)", "pad", "(1,1)", "no_bias", "True", "num_filter", "" + filters);
    NDArray x = noise(2, 16, 6, 10);
    NDArray first = noise(filters, 16, 3, 3);
    NDArray second = noise(filters, filters, 3, 3);
    mx.set(x, corner, Index.at(0), Index.at(0), Index.at(0), Index.at(0));
    Symbol net =
        new Symbol()
            .op("Convolution", "a", "data a_weight", convolution)
            .op("Activation", "b", "a", "act_type", activation)
            .op("Pooling", "c", "b", "kernel", "(2,2)", "stride", "(2,2)", "pool_type", pool)
            .op("Convolution", "d", "c d_weight", convolution);
    Model model = load(net.json("d"), Map.of("a_weight", first, "d_weight", second));
    List<NDArray> variables = List.of(x, first, second);
    variables.forEach(NDArray::attachGrad);

    try (MX tape = mx.recording()) {
      NDArray y = tape.invoke("Convolution", List.of(x, first), convolving).get(0);
      y = tape.invoke("Activation", List.of(y), Map.of("act_type", activation)).get(0);
      y = tape.invoke("Pooling", List.of(y), window).get(0);
      y = tape.invoke("Convolution", List.of(y, second), convolving).get(0);
      y.backward();
      List<NDArray> expected = variables.stream().map(v -> copied(v.grad())).toList();

      NDArray stacked = model.forward(tape, Map.of("data", x)).get(0);
      stacked.backward();
      assertThat(tape.np().isnan(stacked).toBooleanArray())
          .isEqualTo(tape.np().isnan(y).toBooleanArray());
      for (int i = 0; i < variables.size() && Float.isFinite(corner); i++) {
        assertSame("gradient " + i, variables.get(i).grad(), expected.get(i));
      }
    }
  }

  @Test
  void aStackOfAnyRankIsAsItsPlainCopy() {
    for (long[] extents : new long[][] {{2, 2, 3}, {2, 2, 2, 3}, {2, 2, 1, 2, 1, 3}}) {
      NDArray a = noise(extents);
      NDArray b = noise(extents);
      NDArray ones = mx.np().ones(Shape.of(3));
      a.attachGrad();
      try (MX tape = mx.recording(false)) {
        NDArray stack = tape.np().stack(List.of(a, b, b), o -> o.axis(1));
        assertSame("a slice", tape.get(stack, Index.all(), Index.at(2)), b);
        tape.npx().batchNorm(stack, ones, ones, ones, ones, o -> o.eps(3)).backward();
      }
      assertSame("the gradient", a.grad(), mx.np().multiply(mx.np().ones(a.shape()), 0.5));
    }
  }

  @Test
  void whatIsMadeOfASingleChannelIsAsItsPlainCopy() {
    NDArray one = noise(2, 1, 2, 6);
    NDArray two = noise(2, 2, 2, 6);
    NDArray pixels = noise(2, 1, 1, 1);
    List<Supplier<NDArray>> makers =
        List.of(
            () -> mx.np().concatenate(List.of(one, two), o -> o.axis(1)),
            () -> mx.np().stack(List.of(one, one), o -> o.axis(2)),
            () -> mx.npx().pooling(pixels, o -> o.kernel(2, 2).pad(1, 1)));

    for (Supplier<NDArray> made : makers) {
      USES.forEach(
          (name, use) ->
              assertSame(name, use.apply(mx, made.get()), use.apply(mx, copied(made.get()))));
    }
  }

  @Test
  void theGradientOfPoolingOneChannelReachesANormalization() {
    NDArray x = noise(2, 1, 3);
    x.attachGrad();
    try (MX tape = mx.recording(false)) {
      NDArray y = tape.nd().batchNorm(x, vector(2), vector(0), vector(0), vector(1), o -> o.eps(0));
      tape.npx().pooling(y, o -> o.kernel(1).stride(3)).backward();
    }

    assertNear(x.grad().toFloatArray(), 2, 0, 0, 2, 0, 0);
  }

  @Test
  void aDeconvolutionsWeightCanBeItsData() {
    NDArray x = noise(2, 2, 2);

    assertSame(
        "twice",
        mx.npx().deconvolution(x, x, Shape.of(2), 2),
        mx.npx().deconvolution(x, copied(x), Shape.of(2), 2));
  }

  @Test
  void aWeightIsAsItsPlainCopyAfterItsLayerRan() {
    NDArray x = noise(2, 16, 4, 4);
    NDArray w = noise(32, 16, 3, 3);
    NDArray plain = copied(w);

    USES.forEach(
        (name, use) -> {
          convolved(mx, x, w).toFloatArray();
          assertSame(name, use.apply(mx, w), use.apply(mx, plain));
        });
    convolved(mx, x, w).toFloatArray();
    mx.set(w, 7, Index.at(1));
    mx.set(plain, 7, Index.at(1));
    assertSame("set", w, plain);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no containers or packed operators")
  void packedFunctionsAndContainersSeePlainArrays() {
    NDArray x = noise(2, 16, 4, 4);
    NDArray w = noise(16, 16, 3, 3);
    NDArray plain = copied(convolved(mx, x, w));
    NDArray expected = mx.npx().softmax(copied(w));

    Object packed = PackedFunction.get("_npi.add").call(mx, convolved(mx, x, w), 0.0, null);
    assertSame("packed", mx.npx().softmax((NDArray) packed), mx.npx().softmax(plain));
    NDArray twin = (NDArray) Adt.of(mx, w).get(0);
    for (int i = 0; i < 2; i++) {
      convolved(mx, x, w).toFloatArray();
      assertSame("twin", mx.npx().softmax(twin), expected);
    }
  }

  @Test
  void aConvolutionsGradientIsAsItsPlainCopy() {
    NDArray x = noise(2, 16, 4, 4);
    NDArray w = noise(16, 16, 3, 3);
    x.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray shares = tape.npx().softmax(x);
      NDArray cut = copied(shares);
      cut.attachGrad();
      convolved(tape, cut, w).backward();
      assertSame(
          "mean",
          USES.get("mean").apply(tape, cut.grad()),
          USES.get("mean").apply(tape, copied(cut.grad())));
      shares.backward(copied(cut.grad()));
      NDArray expected = copied(x.grad());

      convolved(tape, tape.npx().softmax(x), w).backward();
      assertSame("softmax", x.grad(), expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"softmax", "log_softmax", "stack", "transpose", "mean", "Flatten"})
  void aGraphsConvolutionAndItsWeightAreAsTheirPlainCopies(String op) throws IOException {
    NDArray x = noise(2, 16, 6, 10);
    NDArray w = noise(48, 16, 3, 3);
    Map<String, String> options = op.equals("stack") ? Map.of("num_args", "1") : Map.of();
    String[] attributes = op.equals("stack") ? new String[] {"num_args", "1"} : new String[0];
    NDArray ofMaps = mx.invoke(op, List.of(copied(convolved(mx, x, w))), options).get(0);
    NDArray ofWeight = mx.invoke(op, List.of(copied(w)), options).get(0);
    Symbol net =
        new Symbol()
            .op(
                "Convolution",
                "p",
                "data w",
                "kernel",
                "(3,3)",
                "pad",
                "(1,1)",
                "num_filter",
                "48",
                "no_bias",
                "1")
            .op(op, "maps", "p", attributes)
            .op(op, "weight", "w", attributes);
    Model model = load(net.json("maps weight"), Map.of("w", w));

    for (int i = 0; i < WARM; i++) {
      List<NDArray> outputs = model.predict(mx, Map.of("data", x));
      assertSame("maps", outputs.get(0), ofMaps);
      assertSame("weight", outputs.get(1), ofWeight);
    }
  }

  private static NDArray convolved(MX m, NDArray x, NDArray w) {
    int axes = w.shape().ndim() - 2;
    Map<String, String> options =
        Map.of(
            "kernel",
            Collections.nCopies(axes, 3).toString(),
            "pad",
            Collections.nCopies(axes, 1).toString(),
            "num_filter",
            "" + w.shape().get(0),
            "no_bias",
            "true");
    return m.invoke("Convolution", List.of(x, w), options).get(0);
  }

  private NDArray copied(NDArray array) {
    return mx.array(array.toFloatArray(), array.shape());
  }

  private static void assertSame(String what, NDArray actual, NDArray expected) {
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertWithMessage(what)
        .that(actual.toFloatArray())
        .usingTolerance(1e-3)
        .containsExactly(expected.toFloatArray())
        .inOrder();
  }

  private static long[] extents(long first, long second, int axes, long rest) {
    return LongStream.concat(
            LongStream.of(first, second), LongStream.generate(() -> rest).limit(axes))
        .toArray();
  }
}
