package dev.typedmx.api.ops;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.TestedLine;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

final class DiscreteSamplersTest extends SeededTest {
  private static final int N = 20_000;

  private final NpRandom random = mx.np().random();

  private NDArray longs(long... values) {
    return mx.array(values);
  }

  private static List<Long> distinct(NDArray a) {
    return LongStream.of(a.toLongArray()).distinct().boxed().toList();
  }

  /** The first element of each of many results. */
  private NDArray firsts(Supplier<NDArray> draw) {
    return longs(LongStream.range(0, 1000).map(i -> draw.get().toLongArray()[0]).toArray());
  }

  private static void assertRefused(Executable... calls) {
    for (Executable call : calls) {
      assertThrows(IllegalArgumentException.class, call);
    }
  }

  @Test
  void randintIsEvenAndLeavesOutItsUpperBound() {
    NDArray low = mx.array(new int[] {0, 0});
    NDArray high = longs(4, 4);
    for (NDArray samples :
        List.of(
            random.randint(4, o -> o.size(N, 2)),
            random.randint(high, o -> o.size(N, 2)),
            random.randint(0, 4, o -> o.size(N, 2)),
            random.randint(low, 4, o -> o.size(N, 2)),
            random.randint(0, high, o -> o.size(N, 2)),
            random.randint(low, high, o -> o.size(N, 2)))) {
      assertEquals(Shape.of(N, 2), samples.shape());
      assertEquals(DType.INT64, samples.dtype());
      assertThat(distinct(samples)).containsExactly(0L, 1L, 2L, 3L);
      SampleMoments.check(samples, 1.5, 1.25);
    }
  }

  @Test
  void randintWithoutASizeHasTheShapeOfItsBounds() {
    assertEquals(Shape.of(), random.randint(1).shape());
    assertEquals(-5, random.randint(-5, -4).item());
    assertArrayEquals(new long[] {0, 0}, random.randint(longs(1, 1)).toLongArray());
    assertArrayEquals(new long[] {7, 7}, random.randint(longs(7, 7), 8).toLongArray());
    assertArrayEquals(new long[] {7, 7}, random.randint(7, longs(8, 8)).toLongArray());
    long big = Long.MAX_VALUE - 1;
    assertArrayEquals(
        new long[] {-3, big}, random.randint(longs(-3, big), longs(-2, big + 1)).toLongArray());
    assertEquals(Shape.of(0), random.randint(0, o -> o.size(0)).shape());
  }

  @Test
  void randintFillsAnyDtypeThatHoldsItsRange() {
    NDArray bytes = random.randint(-128, 128, o -> o.size(N).dtype(DType.INT8));
    assertEquals(DType.INT8, bytes.dtype());
    assertThat(distinct(bytes)).hasSize(256);
    SampleMoments.check(random.randint(2, o -> o.size(N).dtype(DType.BOOL)), 0.5, 0.25);
    SampleMoments.check(random.randint(Long.MAX_VALUE, o -> o.size(N)), 0x1p62, 0x1p126 / 12);
    assertRefused(
        () -> random.randint(129, o -> o.dtype(DType.INT8)),
        () -> random.randint(-1, 1, o -> o.dtype(DType.UINT64)),
        () -> random.randint(3, o -> o.dtype(DType.FLOAT32)),
        () -> random.randint(3, 3),
        () -> random.randint(longs(2, 0)),
        () -> random.randint(mx.array(new float[] {2})),
        () -> random.randint(Long.MIN_VALUE, Long.MAX_VALUE));
  }

  @Test
  void multinomialCountsAreBinomial() {
    double[] pvals = {0.1, 0.2, 0.7};
    NDArray array = mx.array(pvals, DType.FLOAT32);
    assertArrayEquals(
        new long[] {0, 9}, random.multinomial(9, new double[] {0, 0.5}).toLongArray());
    assertArrayEquals(new long[3], random.multinomial(0, array).toLongArray());
    assertEquals(DType.INT32, random.multinomial(1, pvals, o -> o.dtype(DType.INT32)).dtype());
    assertEquals(1, random.multinomial(1, new double[] {1}).item());
    for (NDArray counts :
        List.of(
            random.multinomial(10, pvals, o -> o.size(N)),
            random.multinomial(10, array, o -> o.size(N)))) {
      assertEquals(Shape.of(N, 3), counts.shape());
      assertEquals(DType.INT64, counts.dtype());
      for (int i = 0; i < pvals.length; i++) {
        double mean = 10 * pvals[i];
        SampleMoments.check(mx.get(counts, Index.all(), Index.at(i)), mean, mean * (1 - pvals[i]));
      }
    }
    assertRefused(
        () -> random.multinomial(-1, pvals),
        () -> random.multinomial(1 << 20, pvals, o -> o.size(1 << 20)),
        () -> random.multinomial(1, new double[0]),
        () -> random.multinomial(1, new double[] {-0.1, 1}),
        () -> random.multinomial(1, new double[] {0.6, 0.6, 0}));
  }

  @Test
  void choiceDrawsPositionsByTheirProbabilities() {
    assertEquals(Shape.of(), random.choice(5).shape());
    assertEquals(DType.INT64, random.choice(5).dtype());
    SampleMoments.check(random.choice(4, o -> o.size(N / 2, 2)), 1.5, 1.25);
    double[] p = {0, 0.25, 0, 0.75, 0};
    for (NDArray samples :
        List.of(
            random.choice(5, o -> o.size(new long[] {N}).p(p)),
            random.choice(5, o -> o.size(Shape.of(N)).p(mx.array(p, DType.FLOAT32))))) {
      assertThat(distinct(samples)).containsExactly(1L, 3L);
      SampleMoments.check(samples, 2.5, 0.75);
    }
    assertEquals(1, random.choice(2, o -> o.p(new double[] {0, 1})).item());
  }

  @Test
  void choiceWithoutReplacementIsDistinctAndInRandomOrder() {
    assertThat(distinct(random.choice(50, o -> o.size(7, 7).replace(false)))).hasSize(49);
    assertEquals(0, random.choice(1, o -> o.replace(false)).item());
    for (long size : new long[] {1, 3, 4}) {
      SampleMoments.check(
          firsts(() -> random.choice(4, o -> o.size(size).replace(false))), 1.5, 1.25);
    }
    double[] p = {0, 0.25, 0, 0.75};
    Supplier<NDArray> weighted = () -> random.choice(4, o -> o.size(2).replace(false).p(p));
    assertThat(distinct(weighted.get())).containsExactly(1L, 3L);
    SampleMoments.check(firsts(weighted), 2.5, 0.75);
  }

  @Test
  void choiceFromAnArrayCopiesItsRows() {
    NDArray rows = mx.array(new byte[] {1, 2, 3, 4}, Shape.of(2, 2));
    assertEquals(Shape.of(2), random.choice(rows).shape());
    NDArray out = mx.array(new byte[6], Shape.of(3, 2));
    assertSame(out, random.choice(rows, o -> o.size(3).p(new double[] {0, 1}).out(out)));
    assertArrayEquals(new long[] {3, 4, 3, 4, 3, 4}, out.toLongArray());
    SampleMoments.check(random.choice(mx.array(new float[] {10, 20}), o -> o.size(N)), 15, 25);
    assertEquals(Shape.of(0), random.choice(longs(), o -> o.size(0)).shape());
  }

  @Test
  void anImpossibleChoiceIsRefused() {
    assertRefused(
        () -> random.choice(0),
        () -> random.choice(-1, o -> o.p(new double[] {1})),
        () -> random.choice(longs()),
        () -> random.choice(random.rand()),
        () -> random.choice(2, o -> o.size(3).replace(false)),
        () -> random.choice(2, o -> o.size(2).replace(false).p(new double[] {0, 1})),
        () -> random.choice(2, o -> o.p(new double[] {0.5, 0.4})),
        () -> random.choice(3, o -> o.p(new double[] {0.5, 0.5})));
  }

  @Test
  void shuffleMovesWholeRowsInPlace() {
    for (DType dtype : TestedLine.DTYPES) {
      long[] before = LongStream.range(0, 80).map(i -> i < 40 ? 0 : 1).toArray();
      NDArray a = mx.array(before, Shape.of(40, 2), dtype);
      random.shuffle(a);
      assertThat(a.toLongArray()).isNotEqualTo(before);
      assertEquals(40, LongStream.of(a.toLongArray()).sum());
      assertArrayEquals(
          mx.get(a, Index.all(), Index.at(0)).toLongArray(),
          mx.get(a, Index.all(), Index.at(1)).toLongArray());
    }
  }

  @Test
  void shuffleIsEven() {
    Supplier<NDArray> shuffled =
        () -> {
          NDArray a = longs(0, 1, 2, 3);
          random.shuffle(a);
          return a;
        };
    SampleMoments.check(firsts(shuffled), 1.5, 1.25);
    random.shuffle(mx.array(new float[0], Shape.of(0, 1)));
    assertRefused(
        () -> random.shuffle(longs(1, 2).asReadOnly()), () -> random.shuffle(random.rand()));
  }

  @Test
  void aSeedRepeatsTheDraws() {
    for (Supplier<NDArray> draw :
        List.<Supplier<NDArray>>of(
            () -> random.randint(1000, o -> o.size(20)),
            () -> random.choice(1000, o -> o.size(20).replace(false)),
            () -> random.multinomial(1000, new double[] {0.2, 0.3, 0.5}),
            () -> random.normal(o -> o.size(20).dtype(DType.FLOAT64)))) {
      mx.seed(7);
      double[] first = draw.get().toDoubleArray();
      assertThat(draw.get().toDoubleArray()).isNotEqualTo(first);
      mx.seed(7);
      assertArrayEquals(first, draw.get().toDoubleArray());
    }
  }
}
