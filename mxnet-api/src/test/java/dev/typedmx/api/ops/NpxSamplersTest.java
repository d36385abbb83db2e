package dev.typedmx.api.ops;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;

final class NpxSamplersTest extends SeededTest {
  private static final int N = 20_000;

  private final NpxRandom random = mx.npx().random();

  private NDArray twice(double value) {
    return mx.array(new double[] {value, value});
  }

  private static void check(double mean, double variance, NDArray... results) {
    for (NDArray samples : results) {
      assertEquals(Shape.of(N, 2), samples.shape());
      assertEquals(DType.FLOAT32, samples.dtype());
      SampleMoments.check(samples, mean, variance);
    }
  }

  @Test
  void bernoulliTakesAProbabilityOrALogit() {
    double logit = Math.log(0.2 / 0.8);
    check(
        0.2,
        0.16,
        random.bernoulli(0.2, o -> o.size(N, 2)),
        random.bernoulli(twice(0.2), o -> o.size(N, 2)),
        random.bernoulliFromLogit(logit, o -> o.size(N, 2)),
        random.bernoulliFromLogit(twice(logit), o -> o.size(N, 2)));
    assertEquals(DType.BOOL, random.bernoulli(0.5, o -> o.dtype(DType.BOOL)).dtype());
    assertEquals(Shape.of(), random.bernoulli(1).shape());
    assertEquals(0, random.bernoulliFromLogit(-50).item());
    assertThat(random.bernoulli(mx.array(new int[] {1, 0})).toLongArray())
        .asList()
        .containsExactly(1L, 0L)
        .inOrder();
    assertThat(random.bernoulliFromLogit(twice(50)).toLongArray()).asList().containsExactly(1L, 1L);
  }

  @Test
  void bernoulliRefusesASizeThatItsParameterDoesNotFit() {
    NDArray none = mx.array(new float[0]);
    assertThrows(IllegalArgumentException.class, () -> random.bernoulli(none, o -> o.size(1)));
    assertThrows(
        IllegalArgumentException.class, () -> random.bernoulliFromLogit(twice(0), o -> o.size(1)));
  }

  @Test
  void theBatchGoesBeforeTheShapeOfTheParameters() {
    check(0, 1, random.normalN(o -> o.batchShape(N, 2)));
    check(
        3,
        0.25,
        random.normalN(3, 0.5, o -> o.batchShape(new long[] {N, 2})),
        random.normalN(mx.array(new int[] {3, 3}), 0.5, o -> o.batchShape(N)),
        random.normalN(3, twice(0.5), o -> o.batchShape(Shape.of(N))),
        random.normalN(twice(3), twice(0.5), o -> o.batchShape(N)));
    check(0.5, 1 / 12.0, random.uniformN(o -> o.batchShape(N, 2)));
    check(
        2,
        3,
        random.uniformN(-1, 5, o -> o.batchShape(N, 2)),
        random.uniformN(twice(-1), 5, o -> o.batchShape(N)),
        random.uniformN(-1, twice(5), o -> o.batchShape(N)),
        random.uniformN(twice(-1), twice(5), o -> o.batchShape(N)));
  }

  @Test
  void withoutABatchThereIsOneSampleForEachPairOfParameters() {
    assertEquals(Shape.of(), random.normalN().shape());
    assertEquals(Shape.of(), random.uniformN().shape());
    assertEquals(3, random.normalN(3, 0).item());
    assertEquals(3, random.uniformN(3, 3).item());
    for (NDArray samples :
        List.of(
            random.normalN(twice(3), 0),
            random.normalN(3, twice(0)),
            random.normalN(twice(3), twice(0)),
            random.uniformN(twice(3), 3),
            random.uniformN(3, twice(3)),
            random.uniformN(twice(3), twice(3)))) {
      assertThat(samples.toFloatArray()).isEqualTo(new float[] {3, 3});
    }
  }

  @Test
  void aBatchCanBeWrittenInAnotherDtype() {
    NDArray out = mx.array(new double[N]);
    assertSame(out, random.normalN(o -> o.batchShape(N).dtype(DType.FLOAT64).out(out)));
    SampleMoments.check(out, 0, 1);
  }
}
