package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.ArrayType;
import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PredictTest extends ModelFixture {
  @Test
  void outputsComeInTheGraphsOrder() throws IOException {
    Symbol net =
        new Symbol()
            .op("slice_axis", "boxes", "data", "axis", "2", "begin", "1", "end", "5")
            .op("slice_axis", "ids", "data", "axis", "2", "begin", "0", "end", "1");
    Model model = load(net.json("ids boxes"), Map.of());

    assertThat(model.outputNames()).containsExactly("ids_output", "boxes_output").inOrder();
    assertThat(model.predict(mx, Map.of("data", noise(1, 100, 5))).stream().map(NDArray::shape))
        .containsExactly(Shape.of(1, 100, 1), Shape.of(1, 100, 4))
        .inOrder();
  }

  @Test
  void aClosedScopeLeavesNoHandleWhileTheModelSpeedsUp() throws IOException {
    Model model = convnet();
    NDArray x = noise(1, 2, 6, 6);
    long before = MX.liveHandles();
    for (int i = 0; i < WARM; i++) {
      try (MX request = mx.child()) {
        assertThat(model.predict(request, Map.of("data", x))).hasSize(1);
      }
      assertThat(MX.liveHandles()).isAtMost(before);
    }
  }

  @Test
  void threadsWithAlternatingBatchSizesGetTheirOwnResults() throws Exception {
    Model model = convnet();
    List<NDArray> batches =
        IntStream.range(0, 12).mapToObj(i -> noise(1 + i % 6, 2, 6, 6)).toList();
    List<float[]> expected =
        batches.stream()
            .map(x -> model.forward(mx, Map.of("data", x)).get(0).toFloatArray())
            .toList();
    List<Callable<Void>> clients = new ArrayList<>();
    for (int seed = 0; seed < 8; seed++) {
      Random order = new Random(seed);
      clients.add(
          () -> {
            for (int i : order.ints(40, 0, batches.size()).toArray()) {
              assertNear(predict(model, batches.get(i)), expected.get(i));
            }
            return null;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<Void> client : threads.invokeAll(clients)) {
        client.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void resultsShareNoMemory() throws IOException {
    Symbol net =
        new Symbol()
            .op("Reshape", "view", "data", "shape", "(-1,)")
            .op("negative", "a", "data")
            .op("negative", "twin", "data");
    Model model = load(net.json("data w view a a twin"), Map.of("w", row(5, 6)));
    NDArray x = row(1, 2);
    List<NDArray> all = new ArrayList<>();
    for (int i = 0; i < WARM; i++) {
      all.addAll(model.predict(mx, Map.of("data", x)));
    }
    all.addAll(model.forward(mx, Map.of("data", x)));
    float[][] expected = {{1, 2}, {5, 6}, {1, 2}, {-1, -2}, {-1, -2}, {-1, -2}};
    for (int i = 0; i < all.size(); i++) {
      assertNear(all.get(i).toFloatArray(), expected[i % expected.length]);
      all.get(i).copyFrom(new float[] {9, 9});
    }
    assertNear(x.toFloatArray(), 1, 2);
    assertNear(model.parameters().get("w").toFloatArray(), 5, 6);
  }

  @Test
  void itIgnoresTheScopesModesAndLeavesTheParameters() throws IOException {
    Model model = convnet();
    NDArray x = noise(4, 2, 6, 6);
    Map<String, float[]> before = new HashMap<>();
    model.parameters().forEach((name, array) -> before.put(name, array.toFloatArray()));
    float[] expected = predict(model, x);
    model.trainableParameters().values().forEach(NDArray::attachGrad);
    try (MX tape = mx.recording()) {
      for (int i = 0; i < WARM; i++) {
        NDArray y = model.predict(tape, Map.of("data", x)).get(0);
        assertNear(y.toFloatArray(), expected);
        assertThrows(IllegalStateException.class, y::backward);
      }
    }
    model
        .parameters()
        .forEach((name, array) -> assertThat(array.toFloatArray()).isEqualTo(before.get(name)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"w1", "gamma2", "beta1", "mean2", "var1", "w3", "b3"})
  void aFastPlanSeesChangesToAParameter(String name) throws IOException {
    Model model = convnet();
    NDArray x = noise(2, 2, 6, 6);
    NDArray parameter = model.parameters().get(name);
    List<Runnable> changes =
        List.of(
            () -> mx.np().add(parameter, 0.25, o -> o.out(parameter)),
            () -> parameter.copyFrom(mx.np().multiply(parameter, 1.5).toFloatArray()));
    for (Runnable change : changes) {
      IntStream.range(0, WARM).forEach(i -> predict(model, x));
      change.run();
      assertNear(predict(model, x), model.forward(mx, Map.of("data", x)).get(0).toFloatArray());
    }
  }

  @Test
  void weightsThatAreInputsAreNotFrozenIntoAPlan() throws IOException {
    Symbol net =
        new Symbol()
            .op(
                "Convolution",
                "conv",
                "data0 data1",
                "kernel",
                "(1,1)",
                "num_filter",
                "1",
                "no_bias",
                "1")
            .op("BatchNorm", "bn", "conv one zero mean var", "eps", "1e-9");
    Model model =
        load(
            net.json("bn"),
            Map.of("one", vector(1), "zero", vector(0), "mean", vector(0), "var", vector(1)));
    Shape pixel = Shape.of(1, 1, 1, 1);
    for (int i = 0; i <= WARM; i++) {
      float weight = i < WARM ? 2 : 5;
      Map<String, NDArray> inputs =
          Map.of(
              "data0",
              mx.array(new float[] {3}, pixel),
              "data1",
              mx.array(new float[] {weight}, pixel));
      assertNear(model.predict(mx, inputs).get(0).toFloatArray(), 3 * weight);
    }
  }

  @Test
  void aSumThatBroadcastsSurvivesFusion() throws IOException {
    Symbol net =
        new Symbol()
            .op(
                "Convolution",
                "conv",
                "data w",
                "kernel",
                "(1,1)",
                "num_filter",
                "16",
                "no_bias",
                "1")
            .op("BatchNorm", "bn", "conv gamma beta mean var")
            .op("_npi_add", "sum", "bn shift");
    Map<String, NDArray> parameters =
        new HashMap<>(Map.of("w", noise(16, 2, 1, 1), "shift", noise(1, 16, 1, 1)));
    Stream.of("gamma", "beta", "mean", "var")
        .forEach(name -> parameters.put(name, mx.np().add(noise(16), 1)));
    Model model = load(net.json("sum"), parameters);
    NDArray x = noise(2, 2, 32, 32);
    float[] first = predict(model, x);
    for (int i = 0; i < WARM; i++) {
      assertNear(predict(model, x), first);
    }
  }

  @Test
  void outputsWhoseSizeDependsOnValuesFollowThem() throws IOException {
    Symbol net =
        new Symbol()
            .op("_greater_scalar", "positive", "data", "scalar", "0")
            .op("_contrib_boolean_mask", "kept", "data positive")
            .op("negative", "out", "kept");
    Model model = load(net.json("out"), Map.of());
    for (int i = 0; i < WARM; i++) {
      assertNear(predict(model, vector(1, -2, 3)), -1, -3);
      assertNear(predict(model, vector(-1, 2, -3)), -2);
      assertNear(predict(model, vector(1, 2, 3)), -1, -2, -3);
    }
  }

  @Test
  void aKernelsFailureReachesOnlyItsOwnCaller() throws IOException {
    Symbol net =
        new Symbol()
            .op("negative", "sound", "data")
            .op("take", "picked", "w data", "mode", "raise");
    Model model = load(net.json("sound picked"), Map.of("w", vector(10, 20)));
    for (int i = 0; i < WARM; i++) {
      assertNear(model.predict(mx, Map.of("data", vector(1))).get(1).toFloatArray(), 20);
      if (i % 3 == 0) {
        assertFails(
            MXNetException.class,
            () -> predict(model, vector(7)),
            "predict(data: float32 (1,))",
            "picked",
            "indices holds 7");
      }
    }
    List<NDArray> queued = model.forward(mx, Map.of("data", vector(7)));
    // Whether the first output fails too depends on how the library groups operators.
    assertThat(queued.get(0).toString()).containsMatch("-7|failed");
    assertThrows(MXNetException.class, queued.get(1)::toFloatArray);
    assertThrows(MXNetException.class, queued.get(1)::toFloatArray);
  }

  @Test
  void wrongInputsAreRefusedAndDoNoHarm() throws IOException {
    Model model = convnet();
    NDArray x = noise(1, 2, 6, 6);
    float[] expected = predict(model, x);

    assertFails(IllegalArgumentException.class, () -> model.predict(mx, Map.of()), "\"data\"");
    assertFails(
        IllegalArgumentException.class,
        () -> model.predict(mx, Map.of("image", x)),
        "image",
        "data");
    assertFails(
        IllegalArgumentException.class, () -> model.predict(mx, Map.of("data", x, "w1", x)), "w1");
    assertFails(IllegalArgumentException.class, () -> predict(model, noise(0, 2, 6, 6)), "empty");
    List<NDArray> unfit =
        new ArrayList<>(
            List.of(
                noise(),
                noise(6),
                noise(2, 6),
                noise(2, 6, 6),
                noise(1, 3, 6, 6),
                noise(1, 1, 2, 6, 6)));
    Stream.of(DType.FLOAT64, DType.UINT8, DType.INT64, DType.BOOL)
        .forEach(type -> unfit.add(mx.np().cast(x, type)));
    for (NDArray input : unfit) {
      String reason =
          "data must be float32[batch, 2, ?, ?], but is "
              + ArrayType.of(input.dtype(), input.shape());
      assertFails(IllegalArgumentException.class, () -> predict(model, input), reason);
      assertFails(
          IllegalArgumentException.class, () -> model.forward(mx, Map.of("data", input)), reason);
      assertNear(predict(model, x), expected);
    }
  }

  @Test
  void closingFreesWhatWasLoadedButNotWhatWasLent() throws IOException {
    Model lent = convnet();
    lent.export(folder.resolve("net"), 0);
    long before = MX.liveHandles();
    Model loaded =
        mx.loadModel(folder.resolve("net-symbol.json"), folder.resolve("net-0000.params"));
    Model part = loaded.upTo("relu1");
    NDArray weight = lent.parameters().get("w1");
    loaded.close();
    loaded.close();
    lent.close();

    assertThat(MX.liveHandles()).isAtMost(before);
    assertThat(weight.isClosed()).isFalse();
    assertFails(IllegalStateException.class, () -> predict(loaded, weight), "model is closed");
    assertFails(IllegalStateException.class, () -> predict(part, weight), "\"w1\" is closed");
  }

  @Test
  void itRunsWithOneDnnOffAndSeveralEngineThreads() throws Exception {
    Model model = convnet();
    model.export(folder.resolve("net"), 0);
    NDArray x = mx.np().ones(Shape.of(1, 2, 6, 6));
    String output =
        ChildJvm.run(
            folder, Map.of("ONEDNN_VERBOSE", "1", "DNNL_VERBOSE", "1"), Plain.class.getName());

    assertThat(output).doesNotContain("convolution");
    assertThat(Float.parseFloat(output.strip())).isWithin(1e-5f).of(predict(model, x)[0]);
  }

  static final class Plain {
    private Plain() {}

    public static void main(String[] arguments) throws IOException {
      MX.configure(o -> o.oneDnn(false).engineThreads(2));
      try (MX mx = MX.open()) {
        Model model = mx.loadModel(Path.of("net-symbol.json"), Path.of("net-0000.params"));
        Map<String, NDArray> inputs = Map.of("data", mx.np().ones(Shape.of(1, 2, 6, 6)));
        System.out.println(
            IntStream.range(0, 4 * WARM)
                .parallel()
                .mapToObj(i -> Float.toString(model.predict(mx, inputs).get(0).toFloatArray()[0]))
                .distinct()
                .reduce("", (a, b) -> a + " " + b));
      }
    }
  }

  @Test
  void anInputThatManyNodesReadIsReadAfreshInEachRun() throws IOException {
    Symbol net = new Symbol().op("elemwise_add", "sum0", "data data");
    for (int i = 1; i < 6; i++) {
      net.op("elemwise_add", "sum" + i, "sum" + (i - 1) + " data");
    }
    Model model = load(net.json("sum5"), Map.of());
    NDArray reused = vector(0, 0);

    for (int i = 0; i < WARM; i++) {
      reused.copyFrom(new float[] {i, 1});
      assertNear(predict(model, reused), 7 * i, 7);
      assertNear(predict(model, vector(2, -i)), 14, -7 * i);
      assertNear(reused.toFloatArray(), i, 1);
    }
  }
}
