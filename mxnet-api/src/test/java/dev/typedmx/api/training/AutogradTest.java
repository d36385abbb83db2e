package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.GradMode;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.RnnOptions.Mode;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AutogradTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  private NDArray variable(double... values) {
    NDArray w = mx.array(values);
    w.attachGrad();
    return w;
  }

  private static void assertValues(NDArray array, double... expected) {
    assertThat(array.toDoubleArray()).usingTolerance(1e-9).containsExactly(expected).inOrder();
  }

  private static String refusal(Runnable call) {
    return assertThrows(IllegalStateException.class, call::run).getMessage();
  }

  @Test
  void eachPassOverwritesTheOneGradient() {
    NDArray w = variable(1, 2, 3);
    NDArray gradient = w.grad();
    assertValues(gradient, 0, 0, 0);
    for (int i = 0; i < 2; i++) {
      try (MX tape = mx.recording()) {
        tape.np().multiply(w, w).backward();
      }
      assertValues(gradient, 2, 4, 6);
    }
    assertThat(w.grad()).isSameInstanceAs(gradient);
  }

  @Test
  void addingGradientsAccumulate() {
    NDArray w = mx.array(new double[] {1, 2});
    w.attachGrad(GradMode.ADD);
    for (int i = 0; i < 3; i++) {
      try (MX tape = mx.recording()) {
        tape.np().multiply(w, w).backward();
      }
    }
    assertValues(w.grad(), 6, 12);
  }

  @Test
  void headGradientsWeighTheElementsAndMustFit() {
    NDArray w = variable(1, 2);
    try (MX tape = mx.recording()) {
      NDArray y = tape.np().multiply(w, w);
      assertThrows(IllegalArgumentException.class, () -> y.backward(tape.array(new double[] {1})));
      assertThrows(
          IllegalArgumentException.class, () -> y.backward(tape.array(new float[] {1, 1})));
      NDArray z = tape.np().multiply(w, 3.0);
      tape.backward(
          List.of(y, z),
          o ->
              o.headGradients(tape.array(new double[] {10, 100}), tape.array(new double[] {1, 2})));
    }
    assertValues(w.grad(), 23, 406);
  }

  @Test
  void gradientsOfGradientsAreRecorded() {
    NDArray w = variable(0.5, 1);
    try (MX tape = mx.recording()) {
      NDArray first = tape.gradients(List.of(tape.nd().sin(w)), List.of(w)).get(0);
      assertValues(first, Math.cos(0.5), Math.cos(1));
      assertValues(w.grad(), 0, 0);
      first.backward();
    }
    assertValues(w.grad(), -Math.sin(0.5), -Math.sin(1));
  }

  @Test
  void gradientsNeedVariablesThatTheHeadsDependOn() {
    NDArray w = variable(1);
    NDArray other = variable(2);
    try (MX tape = mx.recording()) {
      List<NDArray> y = List.of(tape.np().exp(w));
      assertThrows(IllegalArgumentException.class, () -> tape.gradients(y, List.of(other)));
      assertThrows(IllegalArgumentException.class, () -> tape.gradients(y, y));
      assertThrows(IllegalArgumentException.class, () -> tape.gradients(y, List.of(w, w)));
      assertValues(tape.paused().gradients(y, List.of(w)).get(0), Math.E);
    }
  }

  @Test
  void aVariableCanBeItsOwnHead() {
    NDArray w = variable(5, 6);
    w.backward();
    assertValues(w.grad(), 1, 1);
  }

  @Test
  void aSecondPassNeedsTheGraphRetained() {
    NDArray w = variable(2);
    try (MX tape = mx.recording()) {
      NDArray shared = tape.np().multiply(w, w);
      NDArray a = tape.np().multiply(shared, 2.0);
      NDArray b = tape.np().multiply(shared, 3.0);
      a.backward(o -> o.retainGraph(true));
      b.backward();
      assertValues(w.grad(), 12);
      assertThat(refusal(a::backward)).contains("retainGraph");
      tape.np().multiply(shared, w).backward();
      assertValues(w.grad(), 4);
    }
  }

  @Test
  void graphsThatShareAConstantAreIndependent() {
    NDArray w = variable(2);
    NDArray x = mx.array(new double[] {7});
    try (MX tape = mx.recording()) {
      NDArray a = tape.np().multiply(w, x);
      NDArray b = tape.np().multiply(tape.np().multiply(w, w), x);
      a.backward();
      b.backward();
    }
    assertValues(w.grad(), 28);
  }

  @Test
  void trainingModeIsSeparateFromRecording() {
    NDArray w = mx.np().ones(Shape.of(1000));
    w.attachGrad();
    try (MX tape = mx.recording(false)) {
      assertThat(tape.isRecording() && !tape.isTraining()).isTrue();
      tape.nd().dropout(w, o -> o.p(0.5)).backward();
    }
    assertThat(w.grad().toFloatArray()).isEqualTo(w.toFloatArray());
    try (MX tape = mx.recording()) {
      NDArray dropped = tape.nd().dropout(w, o -> o.p(0.5));
      dropped.backward();
      assertThat(w.grad().toFloatArray()).isEqualTo(dropped.toFloatArray());
      assertThat(tape.np().min(dropped).item()).isEqualTo(0);
    }
    assertThat(refusal(() -> mx.training().np().exp(w).backward())).contains("recording scope");
  }

  @Test
  void dropoutKeepsItsMaskForEachPassAndBesideAnotherMode() {
    NDArray w = mx.np().ones(Shape.of(1000));
    w.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray dropped = tape.nd().dropout(tape.inference().nd().dropout(w));
      assertThat(tape.np().min(dropped).item()).isEqualTo(0);
      for (int pass = 0; pass < 2; pass++) {
        dropped.backward(o -> o.retainGraph(true));
        assertThat(w.grad().toFloatArray()).isEqualTo(dropped.toFloatArray());
      }
      NDArray slope = tape.gradients(List.of(dropped), List.of(w)).get(0);
      assertThat(refusal(slope::backward)).contains("higher order");
    }
  }

  @Test
  void layersRecordedInTwoModesAreRefused() {
    NDArray w = mx.np().ones(Shape.of(4));
    w.attachGrad();
    NDArray one = mx.np().ones(Shape.of(1, 1, 1));
    try (MX tape = mx.recording()) {
      NDArray first = tape.inference().nd().rnn(one, w, one, 1, 1, Mode.RNN_TANH);
      NDArray mixed = tape.nd().rnn(first, w, one, 1, 1, Mode.RNN_TANH);
      assertThat(refusal(mixed::backward)).contains("one mode");
    }
  }

  @Test
  void ancestorsRefuseOnlyTheRecordingThread() {
    NDArray w = variable(1, 2);
    MX middle = mx.child();
    try (MX tape = middle.recording()) {
      assertThat(refusal(() -> mx.nd().exp(w))).contains("paused()");
      refusal(() -> middle.np().sum(w));
      refusal(() -> middle.get(w, Index.at(0)));
      assertValues(CompletableFuture.supplyAsync(() -> mx.np().sum(w)).join(), 3);
      NDArray constant = tape.paused().np().multiply(w, 10.0);
      tape.child().np().multiply(w, constant).backward();
    }
    assertValues(w.grad(), 10, 20);
    assertValues(mx.np().sum(w), 3);
  }

  @Test
  void writesIntoRecordedArraysAreRefusedBeforeTheyHappen() {
    NDArray w = variable(1, 2);
    NDArray target = mx.array(new double[] {0, 0});
    try (MX tape = mx.recording()) {
      NDArray y = tape.np().multiply(w, 2.0);
      refusal(() -> tape.np().add(w, w, o -> o.out(w)));
      refusal(() -> tape.np().add(w, w, o -> o.out(y)));
      refusal(() -> tape.nd().sgdUpdate(w, w.grad(), 0.1));
      assertValues(w, 1, 2);
      assertValues(y, 2, 4);
      tape.np().multiply(y, y, o -> o.out(target)).backward();
    }
    assertValues(w.grad(), 8, 16);
  }

  @Test
  void anArrayOverwrittenSinceItWasRecordedGivesNoWrongGradient() {
    NDArray w = variable(1);
    NDArray x = mx.array(new double[] {3});
    try (MX tape = mx.recording()) {
      NDArray y = tape.np().multiply(w, x);
      x.copyFrom(new double[] {4});
      assertThat(refusal(y::backward)).contains("overwritten");
      NDArray z = tape.np().multiply(w, w);
      tape.paused().np().add(w, 1.0, o -> o.out(w));
      assertThat(refusal(z::backward)).contains("overwritten");
    }
  }

  @Test
  void attachingAndDetachingAreChecked() {
    assertThrows(IllegalArgumentException.class, () -> mx.array(new int[] {1}).attachGrad());
    assertThat(refusal(() -> mx.array(new float[] {1}).grad())).contains("attachGrad");
    NDArray w = variable(3);
    try (MX tape = mx.recording()) {
      NDArray y = tape.np().multiply(w, w);
      refusal(y::attachGrad);
      y.backward();
      y.attachGrad();
      NDArray gradient = w.grad();
      w.detachGrad();
      assertThat(gradient.isClosed()).isTrue();
      tape.np().multiply(y, w).backward();
      assertValues(y.grad(), 3);
    }
  }

  @Test
  void aGradientThatTheLibraryGetsWrongIsRefusedOnlyIfItIsNeeded() {
    NDArray w = mx.array(new double[] {2, 1, 1, 3}, Shape.of(2, 2));
    w.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray eigenvalues = tape.np().linalg().eigvals(w);
      assertThat(refusal(eigenvalues::backward)).contains("_npi_eigvals");
      tape.np().square(w).backward();
    }
    assertValues(w.grad(), 4, 2, 2, 6);
  }

  @Test
  void anEmptyResultPassesOnNoGarbage() {
    NDArray w = variable(1, 2);
    try (MX tape = mx.recording()) {
      NDArray none = tape.np().broadcastTo(tape.np().exp(w), Shape.of(0, 2));
      tape.np().add(tape.np().sum(none), w).backward();
    }
    assertValues(w.grad(), 1, 1);
  }

  @Test
  void aGradientClosesWithItsArray() {
    long before = MX.liveHandles();
    NDArray gradient;
    try (MX inner = mx.child()) {
      NDArray w = inner.array(new float[] {1});
      w.attachGrad();
      try (MX tape = inner.recording()) {
        tape.np().multiply(w, tape.array(new float[] {2})).backward();
      }
      gradient = w.grad();
    }
    assertThat(gradient.isClosed()).isTrue();
    assertThat(MX.liveHandles()).isAtMost(before);
  }

  @Test
  void aLongChainWithClosedStepsIsDifferentiated() {
    NDArray w = variable(1);
    try (MX tape = mx.recording()) {
      NDArray y = tape.nd().elemwiseAdd(w, w);
      for (int i = 0; i < 20_000; i++) {
        try (NDArray previous = y) {
          y = tape.nd().elemwiseAdd(previous, w);
        }
      }
      y.backward();
    }
    assertValues(w.grad(), 20_002);
  }

  @Test
  void eightThreadsRecordOnSharedArrays() throws Exception {
    NDArray w = variable(2);
    NDArray x = mx.array(new double[] {5});
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Callable<Double> rounds =
        () -> {
          double sum = 0;
          for (int i = 0; i < 100; i++) {
            try (MX tape = mx.recording();
                MX plain = tape.paused()) {
              NDArray y = tape.np().multiply(tape.np().multiply(w, w), x);
              sum += plain.gradients(List.of(y), List.of(w)).get(0).item();
            }
          }
          return sum;
        };
    for (Future<Double> sum : threads.invokeAll(Collections.nCopies(8, rounds))) {
      assertThat(sum.get()).isEqualTo(2000);
    }
    threads.shutdown();
  }

  @Test
  void movingStatisticsAreReadAfterTheBackwardPassThatWritesThem() {
    NDArray x = mx.array(new float[] {1, 3}, Shape.of(2, 1));
    x.attachGrad();
    NDArray mean = mx.array(new float[] {0});
    NDArray variance = mx.array(new float[] {1});
    NDArray gamma = mx.array(new float[] {1});
    NDArray beta = mx.array(new float[] {0});
    try (MX tape = mx.recording()) {
      NDArray y = tape.nd().batchNorm(x, gamma, beta, mean, variance);
      assertThat(mean.item()).isFinite();
      y.backward();
    }
    assertThat(mean.item()).isWithin(1e-6).of(0.2);
  }
}
