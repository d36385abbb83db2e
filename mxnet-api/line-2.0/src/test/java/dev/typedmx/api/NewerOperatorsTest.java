package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.DType.FLOAT16;
import static dev.typedmx.DType.INT32;
import static dev.typedmx.DType.INT64;
import static dev.typedmx.DType.INT8;
import static dev.typedmx.api.ClassicOperatorsTest.assertHolds;
import static dev.typedmx.api.ClassicOperatorsTest.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.api.ops.NdContrib;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnlyOn(line = "2.0", because = "1.9.1 lacks these methods and options")
class NewerOperatorsTest {
  private final MX mx = MX.open();
  private final Nd nd = mx.nd();

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"adabelief", "lans"})
  void aLongListIsUpdatedAsItsPartsWouldBe(String optimizer) {
    WeightLists.assertUpdatedAsInParts(mx, lists -> step(optimizer, lists));
  }

  private List<NDArray> step(String optimizer, WeightLists lists) {
    List<NDArray> w = lists.weights();
    List<NDArray> g = lists.weights();
    List<NDArray> m = lists.floats();
    List<NDArray> v = lists.floats();
    double[] r = lists.rates();
    NDArray one = nd.ones(Shape.of(1));
    NdContrib c = nd.contrib();
    if (optimizer.equals("lans")) {
      return lists.mixed()
          ? c.multiMpLansUpdate(w, g, m, v, lists.floats(), r, r, lists.steps())
          : c.multiLansUpdate(w, g, m, v, r, r, lists.steps());
    }
    return lists.mixed()
        ? c.multiMpAdabeliefUpdate(w, g, m, v, lists.floats(), one, r, r, r)
        : c.multiAdabeliefUpdate(w, g, m, v, one, r, r, r);
  }

  @Test
  void aSamplerWithoutAShapeDrawsOneSample() {
    assertThat(nd.random().binomial().shape()).isEqualTo(Shape.of(1));
    assertThat(mx.npx().scalarPoisson().shape()).isEqualTo(Shape.of(1));
  }

  @Test
  void onlyImagesThatOpenCvReadsAreCropped() {
    for (DType dtype : List.of(INT64, INT32, INT8, FLOAT16)) {
      NDArray image = nd.full(Shape.of(2, 2, 1), 7, o -> o.dtype(dtype));
      assertRefused("cast", () -> mx.npx().image().randomCrop(image, 3, 3));
      assertRefused("cast", () -> mx.npx().image().randomResizedCrop(image, 3, 3));
    }
  }

  @Test
  void concatenationWithNoAxisFlattens() {
    List<NDArray> arrays = List.of(mx.array(new float[] {2, 8}), nd.ones(Shape.of(1, 1)));

    assertHolds(nd.concatenate(arrays, o -> o.axisNone()), 2, 8, 1);
  }

  @Test
  void floorDivisionByFalseGivesNumPysAnswer() {
    NDArray no = mx.array(new long[] {0}, Shape.of(1), DType.BOOL);

    assertHolds(mx.np().floorDivide(no, no), 0);
  }

  @Test
  void floorDivisionLeavesOnlyItsResult() {
    NDArray ints = mx.array(new int[] {7, -3, 4, 0});
    long before = MX.liveHandles();

    assertHolds(mx.np().floorDivide(ints, 2), 3, -2, 2, 0);
    assertThat(MX.liveHandles()).isAtMost(before + 1);
  }

  @Test
  void aFloatWeightIsQuantizedByItsLargestMagnitude() {
    NDArray halves = nd.full(Shape.of(8, 64), -0.5);

    assertHolds(
        mx.npx().intgemmPrepareWeight(halves),
        LongStream.generate(() -> -127).limit(512).toArray());
    assertHolds(mx.npx().intgemmPrepareWeight(nd.zeros(Shape.of(8, 64))), new long[512]);
  }

  @Test
  void fillDiagonalWritesInPlaceUnlessReadOnly() {
    NDArray a = mx.np().zeros(Shape.of(2, 2), o -> o.dtype(DType.INT8));

    assertThat(mx.np().fillDiagonal(a, 5)).isSameInstanceAs(a);
    assertThrows(IllegalArgumentException.class, () -> mx.np().fillDiagonal(a.asReadOnly(), 6));

    assertThat(a.toIntArray()).asList().containsExactly(5, 0, 0, 5).inOrder();
  }
}
