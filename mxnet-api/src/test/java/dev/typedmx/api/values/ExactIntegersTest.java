package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

final class ExactIntegersTest extends OpenScope {
  private static final long BIG = (1L << 53) + 1;

  private NDArray of(DType dtype, long... values) {
    return np.cast(mx.array(values), dtype);
  }

  private NDArray longs(long... values) {
    return mx.array(values);
  }

  private static void assertIs(NDArray actual, DType dtype, long... expected) {
    assertThat(actual.dtype()).isEqualTo(dtype);
    assertThat(actual.toLongArray()).isEqualTo(expected);
  }

  @Test
  void powersAreExactInEveryForm() {
    assertIs(
        nd.broadcastPower(longs(3), longs(20, 39)), DType.INT64, 3486784401L, 4052555153018976267L);
    assertIs(nd.power(longs(3, -3), 21), DType.INT64, 10460353203L, -10460353203L);
    assertIs(nd.power(3, of(DType.INT32, 0, 19)), DType.INT32, 1, 1162261467);
    assertIs(nd.power(300, of(DType.UINT8, 2)), DType.INT64, 90000);
    assertIs(nd.square(of(DType.INT32, 46339)), DType.INT32, 2147302921);
    assertIs(nd.square(longs(3037000499L)), DType.INT64, 9223372030926249001L);
    assertRefused("negative exponent", () -> nd.power(longs(2), -1));
    assertRefused("negative exponent", () -> nd.power(longs(2), longs(-1)));
  }

  @Test
  void aNumberThatDoesNotFitWidensTheArray() {
    NDArray bytes = of(DType.UINT8, 0, 200);

    assertIs(nd.add(bytes, 300), DType.INT64, 300, 500);
    assertIs(nd.add(bytes, -1), DType.INT64, -1, 199);
    assertIs(nd.subtract(bytes, 300), DType.INT64, -300, -100);
    assertIs(nd.subtract(300, bytes), DType.INT64, 300, 100);
    assertIs(nd.multiply(1L << 40, bytes), DType.INT64, 0, 200L << 40);
    assertIs(nd.divide(bytes, -2), DType.INT64, 0, -100);
    assertIs(nd.modulo(bytes, 300), DType.INT64, 0, 200);
    assertIs(nd.maximum(bytes, -1), DType.INT64, 0, 200);
    assertIs(nd.minimum(bytes, 256), DType.INT64, 0, 200);
    assertIs(nd.add(of(DType.INT32, 1), 1L << 32), DType.INT64, (1L << 32) + 1);
    assertIs(nd.add(bytes, 55), DType.UINT8, 55, 255);
    assertClose(nd.add(bytes, 0.5), 0.5, 200.5);
    assertThat(np.add(bytes, 300).toLongArray()).isEqualTo(new long[] {300, 500});
  }

  @Test
  void comparisonsSeeTheWholeNumber() {
    NDArray bytes = of(DType.UINT8, 0, 44, 200);

    assertIs(nd.equal(bytes, 300), DType.UINT8, 0, 0, 0);
    assertIs(nd.lesser(bytes, 300), DType.UINT8, 1, 1, 1);
    assertIs(nd.greater(bytes, -1), DType.UINT8, 1, 1, 1);
    assertIs(nd.greaterEqual(256, bytes), DType.UINT8, 1, 1, 1);
    assertIs(nd.logicalAnd(bytes, 256), DType.UINT8, 0, 1, 1);
    assertClose(nd.greaterEqual(bytes, 44.5), 0, 0, 1);
    assertIs(nd.greater(longs(BIG, BIG - 1), BIG - 1), DType.INT64, 1, 0);
  }

  @Test
  void quotientsAndRemaindersAreExact() {
    assertIs(nd.modulo(longs(BIG, -BIG), 10), DType.INT64, 3, 7);
    assertIs(nd.broadcastMod(longs(BIG), longs(2, -10, 0)), DType.INT64, 1, -7, 0);
    assertIs(nd.modulo(-1, longs(BIG + 1)), DType.INT64, BIG);
    assertIs(nd.divide(100000001, of(DType.INT32, 1, -3)), DType.INT32, 100000001, -33333333);
    assertIs(nd.divide(longs(BIG), 1), DType.INT64, BIG);
    assertRefused("no zero", () -> nd.divide(1, longs(0)));
  }

  @Test
  void whatChangesNoIntegerKeepsEveryDigit() {
    List<UnaryOperator<NDArray>> functions =
        List.of(
            nd::abs,
            nd::round,
            nd::rint,
            nd::fix,
            nd::floor,
            nd::ceil,
            nd::trunc,
            nd::relu,
            nd::sort,
            nd::max,
            nd::sum,
            nd::mean,
            nd::prod,
            nd::topkValues,
            nd.contrib()::roundSte,
            npx::relu,
            np::abs,
            np::around,
            np::sum,
            np::max,
            np::sort,
            np::cumsum,
            np::unique);
    for (UnaryOperator<NDArray> function : functions) {
      assertIs(function.apply(longs(BIG)), DType.INT64, BIG);
    }
    assertIs(nd.abs(longs(-BIG)), DType.INT64, BIG);
    assertIs(nd.argmax(longs(BIG - 1, BIG)), DType.INT64, 1);
    assertIs(nd.argsort(longs(BIG, BIG - 1)), DType.INT64, 1, 0);
    assertIs(np.lcm(longs(BIG), longs(1)), DType.INT64, BIG);
  }

  @Test
  void roundingToFloat32ChangesNoInteger() {
    List<UnaryOperator<NDArray>> functions =
        List.of(np::floor, np::ceil, np::trunc, np::fix, np::rint);
    for (UnaryOperator<NDArray> function : functions) {
      assertIs(function.apply(longs(-3, 1L << 40)), DType.FLOAT32, -3, 1L << 40);
      assertRefused("float32", () -> function.apply(of(DType.INT32, (1 << 24) + 1)));
    }
  }

  @Test
  void sparseIntegersAreExactAndStaySparse() {
    NDArray rows =
        nd.castStorage(np.reshape(longs(0, -BIG, 0, 0), Shape.of(2, 2)), StorageType.ROW_SPARSE);
    NDArray magnitudes = nd.sparse().abs(rows);

    assertThat(magnitudes.storageType()).isEqualTo(StorageType.ROW_SPARSE);
    assertIs(nd.castStorage(magnitudes, StorageType.DENSE), DType.INT64, 0, BIG, 0, 0);
    assertIs(
        nd.castStorage(nd.sparse().floor(rows), StorageType.DENSE), DType.INT64, 0, -BIG, 0, 0);
  }

  @Test
  void totalsAreRightOrRefused() {
    NDArray bytes = of(DType.UINT8, 200, 101);

    assertIs(nd.sum(np.greater(bytes, 0)), DType.INT64, 2);
    assertIs(nd.mean(bytes), DType.UINT8, 150);
    assertIs(nd.norm(of(DType.UINT8, 120, 160)), DType.UINT8, 200);
    assertIs(nd.moments(of(DType.UINT8, 200, 190), new long[] {0}).variance(), DType.UINT8, 25);
    assertIs(nd.sum(of(DType.INT32, 1 << 24, 1)), DType.INT32, (1 << 24) + 1);
    assertRefused("from 0 to 255", () -> nd.sum(bytes));
    assertRefused("from 0 to 255", () -> nd.nansum(bytes));
    assertRefused("from 0 to 255", () -> nd.prod(bytes));
    assertRefused("from 0 to 255", () -> nd.cumsum(bytes));
    assertRefused("overflows", () -> nd.mean(longs(Long.MAX_VALUE, Long.MAX_VALUE)));
  }

  @Test
  void realFunctionsAreCutOrRefused() {
    assertIs(
        nd.broadcastHypot(of(DType.INT32, 100000001), of(DType.INT32, 0)), DType.INT32, 100000001);
    assertIs(nd.radians(longs(1_000_000_000_000L)), DType.INT64, 17453292519L);
    assertIs(nd.sqrt(of(DType.INT8, 10)), DType.INT8, 3);
    assertRefused("cast to", () -> nd.exp(of(DType.UINT8, 6)));
    assertRefused("cast to", () -> nd.log(longs(0)));
    assertRefused("cast to", () -> nd.sqrt(longs(-1)));
  }

  @Test
  void aFillThatTheDtypeLacksIsRefused() {
    assertRefused("300", () -> np.full(Shape.of(1), 300, o -> o.dtype(DType.UINT8)));
    assertRefused("300", () -> np.fullLike(of(DType.UINT8, 1), 300));
    assertRefused("1.0E19", () -> np.full(Shape.of(1), 1e19, o -> o.dtype(DType.INT64)));
    assertRefused("-1.0E19", () -> nd.full(Shape.of(1), -1e19, o -> o.dtype(DType.INT64)));
    assertRefused("300", () -> nd.full(Shape.of(1), 300.0, o -> o.dtype(DType.UINT8)));
    assertRefused("300", () -> nd.full(Shape.of(1), 300, o -> o.dtype(DType.UINT8)));
    assertRefused("-1", () -> nd.oneHot(longs(0), 2, o -> o.dtype(DType.UINT8).offValue(-1)));
    assertRefused(
        "-1",
        () ->
            nd.sequenceMask(
                np.ones(Shape.of(2, 1), o -> o.dtype(DType.UINT8)),
                o -> o.sequenceLength(longs(1)).value(-1)));
  }

  @Test
  void positionsThatTheirDtypeCannotCountAreRefused() {
    NDArray row = np.arange(300.0);

    assertRefused("300", () -> nd.argsort(row, o -> o.dtype(DType.UINT8)));
    assertRefused("300", () -> nd.topk(row, o -> o.dtype(DType.UINT8)));
    assertRefused(
        "count the cells", () -> nd.ravelMultiIndex(np.ones(Shape.of(2, 1)), Shape.of(5000, 5000)));
  }
}
