package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.LossOptions.Reduction;
import dev.typedmx.api.nn.Losses;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LossesTest {
  private static final double LN2 = Math.log(2);
  private static final float INF = Float.POSITIVE_INFINITY;

  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "FLOAT32", "FLOAT64"})
  void crossEntropyIsStableWithLabelsOfAnyDtype(DType dtype) {
    NDArray x = mx.array(new float[][] {{1000, 0}, {0, 0}}, dtype);
    for (DType type : List.of(DType.INT32, DType.INT64, DType.UINT8, DType.BOOL, dtype)) {
      NDArray labels = mx.array(new int[] {1, 0}, type);
      assertLoss(
          x, (m, a) -> Losses.crossEntropy(m, a, labels), 500 + LN2 / 2, 0.5, -0.5, -0.25, 0.25);
    }
  }

  @Test
  void aMaskedClassCostsNothing() {
    NDArray x = mx.array(new float[][] {{-INF, 0, 0}, {-INF, 5, 5}});
    NDArray soft = mx.array(new float[][] {{0, 1, 0}, {0, 0, 1}});
    double[] slopes = {0, -0.25, 0.25, 0, 0.25, -0.25};
    assertLoss(x, (m, a) -> Losses.crossEntropy(m, a, m.array(new int[] {1, 2})), LN2, slopes);
    assertLoss(x, (m, a) -> Losses.crossEntropy(m, a, soft), LN2, slopes);
    assertLoss(x, (m, a) -> m.np().multiply(Losses.klDivergence(m, a, soft), 3), LN2, slopes);
    assertLoss(
        x,
        (m, a) -> Losses.crossEntropy(m, a, m.array(new int[] {1, -100}), o -> o.ignoreLabel(-100)),
        LN2,
        0,
        -0.5,
        0.5,
        0,
        0,
        0);
  }

  @Test
  void nothingButIgnoredLabelsGivesZero() {
    NDArray labels = mx.array(new int[] {7});
    assertLoss(
        mx.array(new float[][] {{1, 2}}),
        (m, a) -> Losses.crossEntropy(m, a, labels, o -> o.ignoreLabel(7).smoothing(0.1)),
        0,
        0,
        0);
  }

  @Test
  void classesAndTheirOneHotFormAgreeUnderWeightsAndSmoothing() {
    NDArray x = mx.array(new double[][] {{0, Math.log(3)}, {0, 0}});
    NDArray weights = mx.array(new int[] {1, 3});
    double first = 0.9 * Math.log(4) + 0.1 * 3 * Math.log(4.0 / 3);
    double second = 0.1 * LN2 + 0.9 * 3 * LN2;
    for (NDArray labels :
        List.of(mx.array(new int[] {0, 1}), mx.array(new int[][] {{1, 0}, {0, 1}}))) {
      NDArray loss =
          Losses.crossEntropy(mx, x, labels, o -> o.classWeights(weights).smoothing(0.2));
      assertThat(loss.dtype()).isEqualTo(DType.FLOAT64);
      assertThat(loss.item()).isWithin(1e-9).of((first + second) / 4);
    }
  }

  @Test
  void oneSampleNeedsNoBatchAxis() {
    NDArray one = mx.array(new int[] {1}, Shape.of());
    NDArray weights = mx.array(new float[] {1, 2});
    assertLoss(mx.array(new float[2]), (m, a) -> Losses.crossEntropy(m, a, one), LN2, 0.5, -0.5);
    assertLoss(
        mx.array(new float[2]),
        (m, a) -> Losses.crossEntropy(m, a, one, o -> o.classWeights(weights).ignoreLabel(0)),
        LN2,
        0.5,
        -0.5);
    NDArray zero = mx.array(new float[1], Shape.of());
    assertLoss(zero, (m, a) -> Losses.binaryCrossEntropy(m, a, one), LN2, -0.5);
    assertLoss(zero, (m, a) -> Losses.huber(m, a, one), 0.5, -1);
  }

  @Test
  void binaryCrossEntropyIsRightAtZeroAndAtTheExtremes() {
    NDArray targets = mx.array(new boolean[] {true, true, false, true, false});
    assertLoss(
        mx.array(new float[] {0, -1000, -1000, INF, -INF}),
        (m, a) -> Losses.binaryCrossEntropy(m, a, targets, o -> o.reduction(Reduction.SUM)),
        1000 + LN2,
        -0.5,
        -1,
        0,
        0,
        0);
  }

  @Test
  void distancesHaveGluonsScale() {
    NDArray x = mx.array(new float[] {1, 2, 5, -2});
    NDArray y = mx.array(new int[] {1, 1, 1, 1});
    assertLoss(x, (m, a) -> Losses.l1(m, a, y), 2, 0, 0.25, 0.25, -0.25);
    assertLoss(x, (m, a) -> Losses.l2(m, a, y), 3.25, 0, 0.25, 1, -0.75);
    assertLoss(x, (m, a) -> Losses.huber(m, a, y), 1.625, 0, 0.25, 0.25, -0.25);
    assertLoss(
        mx.array(new float[] {1e30f}),
        (m, a) -> Losses.huber(m, a, m.array(new float[1]), 2),
        1e30,
        1);
    assertThat(Losses.l1(mx, x, y, o -> o.weights(y).reduction(Reduction.NONE)).toFloatArray())
        .isEqualTo(new float[] {0, 1, 4, 3});
  }

  @Test
  void ctcSumsThePathsThatSpellALabel() {
    // Of the four paths over two steps, three spell "0", and one spells nothing.
    NDArray labels = mx.array(new int[][] {{0}, {-1}});
    NDArray terms =
        Losses.ctc(mx, mx.array(new float[2][2][2]), labels, o -> o.reduction(Reduction.NONE));
    assertThat(terms.toDoubleArray())
        .usingTolerance(1e-6)
        .containsExactly(Math.log(4.0 / 3), Math.log(4))
        .inOrder();
    assertLoss(
        mx.array(new float[][][] {{{0, 1000}}}),
        (m, a) -> Losses.ctc(m, a, m.array(new int[][] {{0}})),
        1000,
        -1,
        1);
  }

  @Test
  @SuppressWarnings("typedmx")
  void mistakesAreRefusedByNameAndLeakNothing() {
    NDArray logits = mx.array(new float[2][3]);
    NDArray column = mx.array(new float[2][1]);
    NDArray row = mx.array(new float[2]);
    NDArray steps = mx.array(new float[1][2][3]);
    for (float bad : new float[] {3, -1, 0.5f, Float.NaN}) {
      NDArray labels = mx.array(new float[] {0, bad});
      assertRefused(
          "whole numbers from 0 to 2, but element 1",
          () -> Losses.crossEntropy(mx, logits, labels));
    }
    assertRefused("labels must have the shape (2,)", () -> Losses.crossEntropy(mx, logits, column));
    assertRefused("labels must have the shape", () -> Losses.crossEntropy(mx, column, column));
    assertRefused(
        "classWeights must have",
        () -> Losses.crossEntropy(mx, logits, row, o -> o.classWeights(row)));
    assertRefused(
        "ignoreLabel", () -> Losses.crossEntropy(mx, logits, logits, o -> o.ignoreLabel(0)));
    assertRefused("Nothing is broadcast", () -> Losses.l2(mx, column, row));
    assertRefused("Nothing is broadcast", () -> Losses.binaryCrossEntropy(mx, row, column));
    assertRefused("weights must have", () -> Losses.l1(mx, row, row, o -> o.weights(column)));
    assertRefused("rho", () -> Losses.huber(mx, row, row, 0));
    NDArray signs = mx.array(new float[] {-1, 1});
    assertRefused(
        "from 0 to 1, but element 0 is -1", () -> Losses.binaryCrossEntropy(mx, row, signs));
    assertRefused("weights must be finite", () -> Losses.l1(mx, row, row, o -> o.weights(signs)));
    NDArray none = mx.array(new float[0]);
    assertRefused("at least one element", () -> Losses.l1(mx, none, none));
    NDArray repeated = mx.array(new int[][] {{1, 1}});
    assertRefused("needs 3 steps", () -> Losses.ctc(mx, steps, repeated));
    NDArray blank = mx.array(new int[][] {{2}});
    assertRefused("below the blank", () -> Losses.ctc(mx, steps, blank));
  }

  private void assertRefused(String words, Executable call) {
    long handles = MX.liveHandles();
    assertThat(assertThrows(IllegalArgumentException.class, call)).hasMessageThat().contains(words);
    assertThat(MX.liveHandles()).isAtMost(handles);
  }

  /** In training mode and out of it, since some kernels compute a gradient only in the former. */
  private void assertLoss(
      NDArray x, BiFunction<MX, NDArray, NDArray> loss, double value, double... slopes) {
    x.attachGrad();
    for (boolean training : new boolean[] {true, false}) {
      try (MX tape = mx.recording(training)) {
        NDArray result = loss.apply(tape, x);
        result.backward();
        assertThat(result.shape()).isEqualTo(Shape.of());
        assertThat(result.item()).isWithin(1e-5 * (1 + value)).of(value);
        assertWithMessage("gradient")
            .that(x.grad().toDoubleArray())
            .usingTolerance(1e-4)
            .containsExactly(slopes)
            .inOrder();
      }
    }
  }
}
