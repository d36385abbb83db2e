package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.GradMode;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptimizerTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  private NDArray weight(DType dtype, double... values) {
    NDArray w = mx.array(values, Shape.of(values.length), dtype);
    w.attachGrad();
    return w;
  }

  /** Takes steps on the sum of the fourth powers. */
  private void train(Optimizer optimizer, NDArray w, int steps) {
    for (int i = 0; i < steps; i++) {
      try (MX tape = mx.recording()) {
        tape.np().square(tape.np().square(w)).backward();
        optimizer.step();
      }
    }
  }

  @Test
  void adamCorrectsItsBiasAtEveryStep() {
    NDArray w = weight(DType.FLOAT64, 1.5);
    Optimizer adam = Optimizer.adam(mx, List.of(w), 0.1);
    double expected = 1.5;
    double mean = 0;
    double variance = 0;
    for (int t = 1; t <= 10; t++) {
      double gradient = 4 * Math.pow(expected, 3);
      mean = 0.9 * mean + 0.1 * gradient;
      variance = 0.999 * variance + 0.001 * gradient * gradient;
      expected -=
          0.1 * mean / (1 - Math.pow(0.9, t)) / Math.sqrt(variance / (1 - Math.pow(0.999, t)));
      train(adam, w, 1);
      assertThat(w.item()).isWithin(2e-5).of(expected);
    }
  }

  @Test
  @Tag("python")
  void eachStepIsPythons() throws Exception {
    String script =
        """
        import mxnet as mx
        more = dict(wd=0.05, clip_gradient=2.0, rescale_grad=0.25)
        o = mx.optimizer
        for optimizer in (o.Adam(0.1), o.Adam(0.1, 0.8, 0.9, 1e-3, **more), o.SGD(0.1), o.SGD(0.1, 0.9, **more)):
            w, update = mx.nd.array([1.5, -0.5]), o.get_updater(optimizer)
            for _ in range(12):
                update(0, 4 * w**3, w)
                print(*w.asnumpy())
        """;
    Process python =
        new ProcessBuilder(System.getProperty("typedmx.python"), "-c", script)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    Iterator<String> lines = python.inputReader(UTF_8).lines().toList().iterator();
    assertThat(python.waitFor()).isEqualTo(0);
    List<Function<List<NDArray>, Optimizer>> kinds =
        List.of(
            p -> Optimizer.adam(mx, p, 0.1),
            p ->
                Optimizer.adam(
                    mx,
                    p,
                    0.1,
                    o -> o.beta1(0.8).beta2(0.9).epsilon(1e-3).weightDecay(0.05).clipGradient(2)),
            p -> Optimizer.sgd(mx, p, 0.1),
            p -> Optimizer.sgd(mx, p, 0.1, o -> o.momentum(0.9).weightDecay(0.05).clipGradient(2)));
    for (int kind = 0; kind < kinds.size(); kind++) {
      NDArray w = weight(DType.FLOAT32, 1.5, -0.5);
      Optimizer optimizer = kinds.get(kind).apply(List.of(w));
      for (int step = 0; step < 12; step++) {
        try (MX tape = mx.recording()) {
          tape.np().square(tape.np().square(w)).backward();
        }
        optimizer.step(kind % 2 == 0 ? 1 : 4);
        double[] expected =
            Stream.of(lines.next().split(" ")).mapToDouble(Double::parseDouble).toArray();
        // The Python is 2.0's, whose Adam clips the gradient before it adds the weight decay.
        if (kind == 1 && !TestedLine.IS_NEWEST) {
          continue;
        }
        assertWithMessage("kind %s, step %s", kind, step)
            .that(w.toDoubleArray())
            .usingTolerance(1e-6)
            .containsExactly(expected)
            .inOrder();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "adam, FLOAT32",
    "adam, FLOAT16",
    "momentum, FLOAT64",
    "sgd, FLOAT32",
    "sgd, FLOAT16"
  })
  void aRestoredOptimizerTakesTheSameSteps(String kind, DType dtype, @TempDir Path folder)
      throws IOException {
    Function<NDArray, Optimizer> make =
        w -> {
          Map<String, NDArray> named = Map.of("w", w, "frozen", mx.array(new float[] {1}));
          return kind.equals("adam")
              ? Optimizer.adam(mx, named, 1)
              : Optimizer.sgd(mx, named, 1, o -> o.momentum(kind.equals("sgd") ? 0 : 0.9));
        };
    NDArray w = weight(dtype, 1.5, -0.5);
    Optimizer first = make.apply(w);
    first.setLearningRate(0.01);
    train(first, w, 3);
    first.save(folder.resolve("state"));
    NDArray resumed = weight(dtype, w.toDoubleArray());
    Optimizer second = make.apply(resumed);
    second.restore(folder.resolve("state"));
    train(first, w, 3);
    train(second, resumed, 3);
    assertThat(resumed.toDoubleArray()).isEqualTo(w.toDoubleArray());
    assertThat(w.toDoubleArray()[0]).isLessThan(1.46);
  }

  @Test
  void aStateOfFormat1IsRead() {
    NDArray w = weight(DType.FLOAT32, 0);
    Optimizer sgd = Optimizer.sgd(mx, Map.of("w", w), 1, o -> o.momentum(0.5));
    sgd.restore(
        Map.of(
            "typedmx_sgd_format",
            mx.array(new long[] {1}),
            "learning_rate",
            mx.array(new double[] {0.25}),
            "steps:w",
            mx.array(new long[] {7}),
            "momentum:w",
            mx.array(new float[] {8})));
    w.grad().copyFrom(new float[] {4});
    sgd.step();
    assertThat(w.item()).isEqualTo(3);
  }

  @Test
  void aForeignStateChangesNothing() {
    NDArray w = weight(DType.FLOAT32, 1, 2);
    Optimizer adam = Optimizer.adam(mx, List.of(w), 0.1);
    train(adam, w, 2);
    NDArray longer = weight(DType.FLOAT32, 1, 2, 3);
    Optimizer otherShape = Optimizer.adam(mx, List.of(longer), 0.5);
    train(otherShape, longer, 1);
    for (Optimizer other :
        List.of(
            otherShape,
            Optimizer.sgd(mx, List.of(w), 0.5),
            Optimizer.adam(mx, List.of(w, longer), 0.5))) {
      assertThrows(IllegalArgumentException.class, () -> adam.restore(other.state(mx)));
    }
    assertThat(adam.learningRate()).isEqualTo(0.1);
    assertThat(adam.state(mx).get("steps:0").item()).isEqualTo(2);
  }

  @Test
  void onlyParametersWithNewGradientsMove() {
    NDArray used = weight(DType.FLOAT32, 1);
    NDArray unused = weight(DType.FLOAT32, 1);
    Optimizer sgd = Optimizer.sgd(mx, List.of(used, unused, used), 0.125, o -> o.weightDecay(1));
    assertThrows(IllegalStateException.class, sgd::step);
    train(sgd, used, 1);
    assertThat(used.item()).isEqualTo(0.375);
    assertThat(unused.item()).isEqualTo(1);
    assertThrows(IllegalStateException.class, sgd::step);
  }

  @Test
  void zeroGradRestartsAccumulation() {
    NDArray w = mx.array(new float[] {1});
    w.attachGrad(GradMode.ADD);
    Optimizer sgd = Optimizer.sgd(mx, List.of(w), 0);
    train(sgd, w, 2);
    assertThat(w.grad().item()).isEqualTo(8);
    w.grad().copyFrom(new float[] {Float.NaN});
    sgd.zeroGrad();
    train(sgd, w, 1);
    assertThat(w.grad().item()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"FLOAT16", "BFLOAT16"})
  void smallStepsAddUpInNarrowWeights(DType dtype) {
    NDArray w = weight(dtype, 1);
    Optimizer sgd = Optimizer.sgd(mx, List.of(w), Math.scalb(1.0, -13));
    for (double start : new double[] {1, 2}) {
      w.copyFrom(new double[] {start});
      for (int i = 0; i < 128; i++) {
        w.grad().copyFrom(new float[] {1});
        sgd.step();
      }
      assertThat(w.item()).isEqualTo(start - 1.0 / 64);
    }
  }

  @Test
  void badSettingsAreRefused() {
    List<NDArray> w = List.of(weight(DType.FLOAT32, 1));
    List<Runnable> mistakes =
        List.of(
            () -> Optimizer.sgd(mx, w, -1),
            () -> Optimizer.sgd(mx, w, Double.NaN),
            () -> Optimizer.sgd(mx, List.of(), 1),
            () -> Optimizer.sgd(mx, List.of(w.get(0).asReadOnly()), 1),
            () -> Optimizer.adam(mx, w, 1, o -> o.beta2(1)),
            () -> Optimizer.adam(mx, w, 1, o -> o.epsilon(0)),
            () -> Optimizer.adam(mx, w, 1).step(0));
    mistakes.forEach(mistake -> assertThrows(IllegalArgumentException.class, mistake::run));
  }
}
