package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertThat;
import static java.lang.Double.MAX_VALUE;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.NpUniqueCounts;
import dev.typedmx.api.ops.Topk;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class NanOrderTest extends OpenScope {
  @Test
  void nanIsTheGreatestInEveryFormOfTopk() {
    NDArray a =
        np.cast(
            mx.array(IntStream.range(0, 200).mapToDouble(i -> i < 2 ? NaN : i).toArray()),
            DType.FLOAT32);

    assertClose(nd.topkValues(a, o -> o.k(4)), NaN, NaN, 199, 198);
    assertClose(npx.topkValues(a, o -> o.k(2).isAscend(true)), 2, 3);
    assertThat(npx.topk(a, o -> o.k(4)).toLongArray()).asList().containsExactly(0L, 1L, 199L, 198L);
    assertClose(np.flatnonzero(npx.topkMask(a, o -> o.k(3))), 0, 1, 199);
    assertClose(npx.topkBoth(a, o -> o.k(3)).values(), NaN, NaN, 199);
  }

  @Test
  void everySortAgreesWithJavasAlongEachAxis() {
    double[] pool = {NaN, POSITIVE_INFINITY, MAX_VALUE, NEGATIVE_INFINITY, -MAX_VALUE, 1, 2, 3};
    double[] values = new Random(1).ints(120, 0, pool.length).mapToDouble(i -> pool[i]).toArray();
    NDArray a = mx.array(values, Shape.of(40, 3));
    Topk top = nd.topkBoth(a, o -> o.axis(0).k(40).isAscend(true));

    for (int column = 0; column < 3; column++) {
      double[] own = column(a, column);
      double[] sorted = Arrays.stream(own).sorted().toArray();
      for (NDArray result :
          List.of(nd.sort(a, o -> o.axis(0)), np.sort(a, o -> o.axis(0)), top.values())) {
        assertThat(column(result, column)).isEqualTo(sorted);
      }
      for (NDArray order :
          List.of(
              nd.argsort(a, o -> o.axis(0)),
              np.argsort(a, o -> o.axis(0)),
              np.flip(np.argsort(a, o -> o.axis(0).descending(true)), o -> o.axis(0)),
              top.indices())) {
        double[] positions = column(order, column);
        assertThat(Arrays.stream(positions).distinct().count()).isEqualTo(40);
        assertThat(Arrays.stream(positions).map(i -> own[(int) i]).toArray()).isEqualTo(sorted);
      }
    }
    assertThat(np.take(a, nd.argsort(a, o -> o.axisNone())).toDoubleArray())
        .isEqualTo(Arrays.stream(values).sorted().toArray());
  }

  private double[] column(NDArray a, int column) {
    return nd.sliceAxis(a, 1, column, column + 1L).toDoubleArray();
  }

  @Test
  void uniqueTellsTheGreatestDoubleFromInfinityAndNan() {
    NpUniqueCounts found =
        np.uniqueCounts(mx.array(new double[] {NaN, POSITIVE_INFINITY, MAX_VALUE, 1, NaN}));

    assertThat(found.values().toDoubleArray())
        .isEqualTo(new double[] {1, MAX_VALUE, POSITIVE_INFINITY, NaN});
    assertClose(found.counts(), 1, 1, 1, 2);
  }

  @Test
  void uniqueTakesBothZerosForOneValue() {
    assertClose(np.uniqueCounts(mx.array(new double[] {0, -0.0, 1, 0, -0.0})).counts(), 4, 1);
    assertClose(np.uniqueCounts(mx.array(new double[] {0, -0.0, NaN, 0})).counts(), 3, 1);
  }

  @Test
  void theChosenValuesKeepTheirGradient() {
    NDArray a = mx.array(new float[] {1, Float.NaN, 5, 3});
    a.attachGrad();
    try (MX tape = mx.recording()) {
      tape.np()
          .multiply(
              tape.npx().topkValues(a, o -> o.k(2).isAscend(true)), mx.array(new float[] {2, 7}))
          .backward();
    }

    assertClose(a.grad(), 2, 0, 0, 7);
  }

  @Test
  void nanReachesSignsAndExtremes() {
    NDArray a = mx.array(new float[] {-2, Float.NaN, 0, Float.POSITIVE_INFINITY}, Shape.of(1, 4));
    NDArray sparse = nd.sparse().sign(nd.castStorage(a, StorageType.CSR));

    assertClose(nd.sign(a), -1, NaN, 0, 1);
    assertClose(nd.contrib().signSte(a), -1, NaN, 0, 1);
    assertThat(sparse.storageType()).isEqualTo(StorageType.CSR);
    assertClose(nd.castStorage(sparse, StorageType.DENSE), -1, NaN, 0, 1);
    for (NDArray extreme : List.of(nd.max(a), nd.min(a), np.max(a), np.min(a), np.median(a))) {
      assertClose(extreme, NaN);
    }
    for (NDArray position : List.of(nd.argmax(a), nd.argmin(a), nd.argmaxChannel(a))) {
      assertClose(position, 1);
    }
  }

  @Test
  void aScoreOfNanWinsNothing() {
    NDArray scores = mx.array(new double[] {0.2, NaN, 0.9, 0.5, NaN, 0.6}, Shape.of(2, 3));
    NDArray boxes =
        mx.array(
            new double[] {0, 0.2, 0, 0, 1, 1, 0, NaN, 0, 0, 1, 1, 0, 0.9, 0, 0, 1, 1},
            Shape.of(3, 6));

    assertClose(nd.contrib().bipartiteMatching(scores, 0.1).rows(), 2, 0);
    assertClose(nd.sliceAxis(nd.contrib().boxNms(boxes), 1, 1, 2), 0.9, -1, -1);
  }
}
