package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.GradMode;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.nn.Schedule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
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

  @ParameterizedTest
  @CsvSource({
    "adam, FLOAT32",
    "adam, FLOAT16",
    "momentum, FLOAT64",
    "sgd, FLOAT32",
    "sgd, FLOAT16",
    "adamW, FLOAT32",
    "adamW, BFLOAT16",
    "rmsProp, FLOAT64",
    "centered, FLOAT32"
  })
  void aRestoredOptimizerTakesTheSameSteps(String kind, DType dtype, @TempDir Path folder)
      throws IOException {
    Function<NDArray, Optimizer> make =
        w -> {
          Map<String, NDArray> named = Map.of("w", w, "frozen", mx.array(new float[] {1}));
          Schedule schedule = Schedule.cosine(20).withWarmUp(2);
          return switch (kind) {
            case "adam" -> Optimizer.adam(mx, named, 1);
            case "adamW" ->
                Optimizer.adamW(
                    mx, named, 1, o -> o.schedule(schedule).weightDecay(0.1).clipNorm(1));
            case "rmsProp" -> Optimizer.rmsProp(mx, named, 1, o -> o.schedule(schedule));
            case "centered" -> Optimizer.rmsProp(mx, named, 1, o -> o.centered(0.9));
            default -> Optimizer.sgd(mx, named, 1, o -> o.momentum(kind.equals("sgd") ? 0 : 0.9));
          };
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
    assertThat(sgd.steps()).isEqualTo(8);
  }

  @Test
  void aStateOfFormat2IsRead() {
    NDArray w = weight(DType.FLOAT32, 0);
    Optimizer sgd = Optimizer.sgd(mx, Map.of("w", w), 1, o -> o.schedule(step -> step));
    sgd.restore(
        Map.of(
            "typedmx_sgd_format", mx.array(new long[] {2}),
            "learning_rate", mx.array(new double[] {0.25}),
            "steps", mx.array(new long[] {11}),
            "steps:w", mx.array(new long[] {7})));
    w.grad().copyFrom(new float[] {1});
    sgd.step();
    assertThat(w.item()).isEqualTo(-3);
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
            Optimizer.adamW(mx, List.of(w), 0.5),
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
  void adamWDecaysTheWeightAndLeavesTheGradient() {
    NDArray w = weight(DType.FLOAT32, 2, 2);
    w.grad().copyFrom(new float[] {0, 8});
    Optimizer.adamW(mx, List.of(w), 0.1, o -> o.beta1(0).beta2(0).weightDecay(0.5)).step(2);
    assertThat(w.toDoubleArray()).usingTolerance(1e-6).containsExactly(1.9, 1.8).inOrder();
    assertThat(w.grad().toFloatArray()).isEqualTo(new float[] {0, 8});
  }

  @Test
  void rmsPropAddsEpsilonOutsideTheRoot() {
    NDArray w = weight(DType.FLOAT32, 0);
    w.grad().copyFrom(new float[] {4});
    Optimizer.rmsProp(mx, List.of(w), 1, o -> o.rho(0.75).epsilon(2)).step();
    assertThat(w.item()).isWithin(1e-6).of(-1);
  }

  @ParameterizedTest
  @CsvSource({"FLOAT32, 1", "FLOAT16, 1000", "FLOAT32, 5e37", "FLOAT64, 1e200"})
  void clipNormScalesAllGradientsAlike(DType dtype, double size) {
    NDArray a = weight(dtype, 0, 0);
    NDArray b = mx.array(new double[] {0}, Shape.of(), dtype);
    b.attachGrad();
    a.grad().copyFrom(new double[] {3 * size, 0});
    b.grad().copyFrom(new double[] {-4 * size});
    Optimizer.sgd(mx, List.of(a, b), 1, o -> o.clipNorm(0.1)).step();
    assertThat(a.toDoubleArray()).usingTolerance(1e-4).containsExactly(-0.06, 0).inOrder();
    assertThat(b.item()).isWithin(1e-4).of(0.08);
  }

  @Test
  void clipNormPassesSmallGradientsAndRefusesNaN() {
    NDArray w = weight(DType.FLOAT32, 0);
    Optimizer sgd = Optimizer.sgd(mx, Map.of("w", w), 1, o -> o.clipNorm(1));
    for (float gradient : new float[] {0, 2}) {
      w.grad().copyFrom(new float[] {gradient});
      sgd.step(4);
    }
    w.grad().copyFrom(new float[] {Float.NaN});
    assertThat(assertThrows(IllegalStateException.class, sgd::step))
        .hasMessageThat()
        .contains("parameter w has NaN");
    assertThat(w.item()).isEqualTo(-0.5);
    assertThat(sgd.steps()).isEqualTo(2);
  }

  @Test
  void aScheduleMovesWithEveryStepAndIsResumed() {
    List<NDArray> both = List.of(weight(DType.FLOAT32, 0), weight(DType.FLOAT32, 0));
    Optimizer sgd = Optimizer.sgd(mx, both, 8, o -> o.schedule(Schedule.step(1, 0.5)));
    for (NDArray w : both) {
      w.grad().copyFrom(new float[] {1});
      sgd.step();
    }
    Optimizer resumed = Optimizer.sgd(mx, both, 1, o -> o.schedule(Schedule.step(1, 0.5)));
    resumed.restore(sgd.state(mx));
    assertThat(both.get(1).item()).isEqualTo(-4);
    assertThat(resumed.learningRate()).isEqualTo(4);
  }

  @Test
  void aRateMayDecayBeyondWhatAFloatHolds() {
    NDArray w = weight(DType.FLOAT32, 1);
    Optimizer adam =
        Optimizer.adamW(
            mx, List.of(w), 0.1, o -> o.weightDecay(0.01).schedule(Schedule.step(1, 0.1)));
    train(adam, w, 50);
    assertThat(w.item()).isWithin(0.01).of(0.89);
  }

  @Test
  void aBadScheduleChangesNothing() {
    NDArray w = weight(DType.FLOAT32, 1);
    Optimizer sgd = Optimizer.sgd(mx, List.of(w), 1, o -> o.schedule(step -> Double.NaN));
    assertThrows(IllegalStateException.class, () -> train(sgd, w, 1));
    assertThat(w.item()).isEqualTo(1);
  }

  @Test
  void aStepLeavesFrozenParametersAndLeaksNoHandle() {
    NDArray frozen = weight(DType.FLOAT32, 3);
    NDArray w = weight(DType.FLOAT16, 1);
    List<NDArray> all = List.of(w, frozen, weight(DType.FLOAT32));
    List<Optimizer> optimizers =
        List.of(
            Optimizer.sgd(mx, all, 0.01, o -> o.weightDecay(1).clipGradient(1)),
            Optimizer.adamW(mx, all, 0.01, o -> o.weightDecay(1).clipNorm(1)),
            Optimizer.rmsProp(mx, all, 0.01, o -> o.weightDecay(1)),
            Optimizer.rmsProp(mx, all, 0.01, o -> o.weightDecay(1).centered(0.5)));
    frozen.grad().copyFrom(new float[] {1});
    frozen.detachGrad();
    all.get(2).grad().copyFrom(new float[0]);
    for (Optimizer optimizer : optimizers) {
      train(optimizer, w, 1);
      long handles = MX.liveHandles();
      train(optimizer, w, 3);
      assertThat(MX.liveHandles()).isAtMost(handles);
    }
    assertThat(frozen.item()).isEqualTo(3);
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
            () -> Optimizer.adamW(mx, w, 1, o -> o.clipNorm(0)),
            () -> Optimizer.rmsProp(mx, w, 1, o -> o.rho(1)),
            () -> Schedule.cosine(0),
            () -> Schedule.step(1, Double.NaN),
            () -> Schedule.warmUp(-1),
            () -> Optimizer.adam(mx, w, 1).step(0));
    mistakes.forEach(mistake -> assertThrows(IllegalArgumentException.class, mistake::run));
  }
}
