package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ConfusionMatrix;
import dev.typedmx.api.nn.Metric;
import dev.typedmx.api.nn.Metrics;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MetricsTest {
  private final MX mx = MX.open();

  /** They predict 0, 1, 1, 2 and 0. Class 3 never occurs. */
  private final NDArray scores =
      mx.array(
          new float[][] {{3, 2, 1, 0}, {2, 3, 1, 0}, {1, 3, 2, 0}, {1, 2, 3, 0}, {3, 2, 1, 0}});

  private final NDArray labels = mx.array(new int[] {0, 0, 1, 2, 2});

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16", "FLOAT32", "FLOAT64", "UINT8", "INT64"})
  void measuresOneBatch(DType dtype) {
    NDArray x = mx.np().cast(scores, dtype);
    NDArray y = mx.np().cast(labels, dtype);
    long handles = MX.liveHandles();

    assertThat(Metrics.accuracy(mx, x, y)).isEqualTo(0.6);
    assertThat(Metrics.topK(mx, x, y, 2)).isEqualTo(0.8);
    assertThat(Metrics.topK(mx, x, y, 9)).isEqualTo(1);
    assertThat(Metrics.precision(mx, x, y)).isWithin(1e-12).of(2.0 / 3);
    assertThat(Metrics.recall(mx, x, y)).isWithin(1e-12).of(2.0 / 3);
    assertThat(Metrics.f1(mx, x, y)).isWithin(1e-12).of((0.5 + 4.0 / 3) / 3);
    assertThat(Metrics.confusionMatrix(mx, x, y).toString())
        .isEqualTo("1 1 0 0\n0 1 0 0\n1 0 1 0\n0 0 0 0");
    assertThat(MX.liveHandles()).isAtMost(handles);
  }

  @Test
  void unevenBatchesSumToTheWhole() {
    for (Metric metric :
        List.of(
            Metrics.accuracy(),
            Metrics.topK(2),
            Metrics.precision(),
            Metrics.recall(),
            Metrics.f1())) {
      metric.add(mx, scores, labels);
      double whole = metric.value();
      metric.reset();
      assertThat(metric.value()).isNaN();
      for (Index part : List.of(Index.range(0, 0), Index.range(0, 4), Index.at(4))) {
        metric.add(mx, mx.get(scores, part), mx.get(labels, part));
      }
      assertThat(metric.value()).isEqualTo(whole);
    }
  }

  @Test
  void rmseIsTheRootOfTheMeanOfAllSquares() {
    Metric rmse = Metrics.rmse();
    rmse.add(
        mx, mx.array(new int[] {0, 3, 3}, DType.UINT8), mx.array(new int[] {4, 3, 3}, DType.UINT8));
    rmse.add(mx, mx.array(new float[0]), mx.array(new float[0]));
    rmse.add(mx, mx.array(new float[] {1}, Shape.of()), mx.array(new int[] {1}, Shape.of()));
    assertThat(rmse.value()).isEqualTo(2);
  }

  @Test
  void ofTwoClassesTheSecondIsPositive() {
    ConfusionMatrix matrix =
        Metrics.confusionMatrix(
            mx,
            mx.array(new boolean[] {true, true, true, false}),
            mx.array(new float[] {1, 0, 0, 0}));
    assertThat(matrix.toArray()).isEqualTo(new long[][] {{1, 2}, {0, 1}});
    assertThat(
            List.of(
                matrix.precision(),
                matrix.recall(),
                matrix.f1(),
                matrix.precision(0),
                matrix.accuracy()))
        .containsExactly(1.0 / 3, 1.0, 0.5, 1.0, 0.5)
        .inOrder();
  }

  @Test
  void tiesGoToTheLowerClassAndNaNIsWrong() {
    NDArray x =
        mx.array(
            new float[][] {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {Float.NaN, 0, 0}, {1, 0, Float.NaN}});
    NDArray y = mx.array(new int[] {0, 1, 2, 0, 0});
    assertThat(Metrics.accuracy(mx, x, y)).isEqualTo(0.2);
    assertThat(Metrics.topK(mx, x, y, 1)).isEqualTo(0.2);
    assertThat(Metrics.topK(mx, x, y, 2)).isEqualTo(0.4);
    assertThat(Metrics.confusionMatrix(mx, x, y).recall(0)).isEqualTo(1.0 / 3);
  }

  @Test
  void eitherScopeMeasuresDuringARecording() {
    scores.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray doubled = tape.np().multiply(scores, 2);
      assertThat(Metrics.accuracy(tape, doubled, labels)).isEqualTo(0.6);
      assertThat(Metrics.topK(mx, doubled, labels, 2)).isEqualTo(0.8);
      doubled.backward();
    }
    assertThat(scores.grad().toFloatArray()[0]).isEqualTo(2);
  }

  @Test
  @SuppressWarnings("typedmx")
  void aMistakeCountsNothing() {
    NDArray column = mx.array(new float[5][1]);
    Metric f1 = Metrics.f1();
    f1.add(mx, scores, labels);
    double before = f1.value();
    List<Executable> mistakes =
        List.of(
            () -> f1.add(mx, scores, column),
            () -> f1.add(mx, column, labels),
            () -> f1.add(mx, scores, mx.array(new int[] {0, 0, 0, 0, 4})),
            () -> f1.add(mx, mx.array(new float[5][3]), labels),
            () -> f1.add(mx, mx.array(new float[] {0.9f}), mx.array(new int[] {1})),
            () -> Metrics.rmse(mx, column, labels),
            () -> Metrics.topK(0));
    mistakes.forEach(mistake -> assertThrows(IllegalArgumentException.class, mistake));
    assertThat(f1.value()).isEqualTo(before);
  }
}
