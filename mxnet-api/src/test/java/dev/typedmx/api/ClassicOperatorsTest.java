package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.DType.FLOAT16;
import static dev.typedmx.DType.FLOAT32;
import static dev.typedmx.DType.FLOAT64;
import static dev.typedmx.DType.INT32;
import static dev.typedmx.DType.INT64;
import static dev.typedmx.DType.INT8;
import static dev.typedmx.DType.UINT8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Histogram;
import dev.typedmx.api.ops.ImageResizeOptions;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.api.ops.NdContrib;
import dev.typedmx.api.ops.NdRandom;
import dev.typedmx.api.ops.RnnOptions;
import dev.typedmx.api.ops.UpSamplingOptions.SampleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The methods of {@code nd()} and {@code npx()} that do more than call their operator. */
class ClassicOperatorsTest {
  private static final long ODD = (1L << 53) + 1;

  private final MX mx = MX.open();
  private final Nd nd = mx.nd();

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgd", "mom", "preloaded", "preloadedMom", "adamw", "lamb"})
  void aLongListIsUpdatedAsItsPartsWouldBe(String optimizer) {
    WeightLists.assertUpdatedAsInParts(mx, lists -> step(optimizer, lists));
  }

  private List<NDArray> step(String optimizer, WeightLists lists) {
    boolean mixed = lists.mixed();
    List<NDArray> w = lists.weights();
    List<NDArray> g = lists.weights();
    List<NDArray> m = lists.floats();
    List<NDArray> v = lists.floats();
    List<NDArray> w32 = lists.floats();
    double[] r = lists.rates();
    long[] t = lists.steps();
    NDArray rates = mx.array(r, FLOAT32);
    NDArray one = ones(1);
    NdContrib c = nd.contrib();
    return switch (optimizer) {
      case "sgd" -> mixed ? nd.multiMpSgdUpdate(w, g, w32, r, r) : nd.multiSgdUpdate(w, g, r, r);
      case "mom" ->
          mixed
              ? nd.multiMpSgdMomUpdate(w, g, m, w32, r, r)
              : nd.multiSgdMomUpdate(w, g, m, r, r, o -> o.momentum(0.5));
      case "preloaded" ->
          mixed
              ? nd.preloadedMultiMpSgdUpdate(w, g, w32, rates, rates)
              : nd.preloadedMultiSgdUpdate(w, g, rates, rates);
      case "preloadedMom" ->
          mixed
              ? nd.preloadedMultiMpSgdMomUpdate(w, g, m, w32, rates, rates)
              : nd.preloadedMultiSgdMomUpdate(w, g, m, rates, rates);
      case "adamw" ->
          mixed
              ? c.multiMpAdamwUpdate(w, g, m, v, w32, one, r, r, r)
              : c.multiAdamwUpdate(w, g, m, v, one, r, r, r);
      default ->
          mixed
              ? c.multiMpLambUpdate(w, g, m, v, w32, r, r, t)
              : c.multiLambUpdate(w, g, m, v, r, r, t);
    };
  }

  @Test
  void aMistakeLateInALongListChangesNoWeight() {
    List<NDArray> weights = new WeightLists(mx, false, 0, 70).floats();
    List<NDArray> grads = new ArrayList<>(new WeightLists(mx, false, 0, 70).floats());
    double[] rates = IntStream.range(0, 70).mapToDouble(i -> 0.5).toArray();

    assertRefused("wds", () -> nd.multiSgdUpdate(weights, grads, rates, new double[69]));
    grads.set(69, ones(2));
    assertRefused("weight 69", () -> nd.multiSgdUpdate(weights, grads, rates, rates));
    assertThat(weights.get(0).toFloatArray()).isEqualTo(new float[] {1});
  }

  @Test
  void everyArrayOfALongListIsCheckedSummedAndReset() {
    List<NDArray> arrays = new WeightLists(mx, false, 0, 450).floats();

    assertHolds(nd.multiAllFinite(arrays), 1);
    for (int at : new int[] {0, 200, 449}) {
      List<NDArray> spoiled = new ArrayList<>(arrays);
      spoiled.set(at, mx.array(new float[] {Float.NaN}));
      assertHolds(nd.multiAllFinite(spoiled), 0);
    }
    NDArray earlier = nd.zeros(Shape.of(1));
    assertHolds(nd.multiAllFinite(arrays, o -> o.initOutput(false).out(earlier)), 0);
    assertHolds(nd.multiSumSq(arrays), LongStream.rangeClosed(1, 450).map(i -> i * i).toArray());
    nd.resetArrays(arrays);
    assertHolds(nd.concatenate(arrays), new long[450]);
  }

  @Test
  void bilinearUpSamplingCountsTheChannels() {
    NDArray x = mx.array(new float[] {1, 2}, Shape.of(1, 2, 1, 1));

    assertHolds(
        nd.upSampling(List.of(x, ones(2, 1, 4, 4)), 2, SampleType.BILINEAR),
        1,
        1,
        1,
        1,
        2,
        2,
        2,
        2);
    assertRefused("weight", () -> nd.upSampling(List.of(x), 2, SampleType.BILINEAR));
    assertRefused("scale", () -> nd.upSampling(List.of(x), 0, SampleType.NEAREST));
  }

  @Test
  void aSliceMayBeEmpty() {
    NDArray x = ones(2, 3);

    for (Long[] bounds : new Long[][] {{2L, 9L}, {2L, null}, {null, -2L}, {null, 0L}, {1L, 1L}}) {
      NDArray none = nd.slice(x, new Long[] {bounds[0]}, new Long[] {bounds[1]});
      assertThat(none.toFloatArray()).isEmpty();
      assertThat(none.shape()).isEqualTo(Shape.of(0, 3));
    }
    assertThat(nd.slice(x, new Long[] {null, 3L}, new Long[2]).toFloatArray()).isEmpty();
  }

  @Test
  void theNearestPixelKeepsEachOfFiveChannels() {
    NDArray pixel = mx.array(new long[] {11, 22, 33, 44, 55}, Shape.of(1, 1, 5), UINT8);

    assertThat(
            nd.image()
                .resize(pixel, o -> o.size(2, 1).interp(ImageResizeOptions.Interp.NEAREST))
                .toLongArray())
        .isEqualTo(new long[] {11, 22, 33, 44, 55, 11, 22, 33, 44, 55});
  }

  @Test
  void fullAndClipKeepEveryLong() {
    assertHolds(nd.full(Shape.of(1), ODD, o -> o.dtype(INT64)), ODD);
    assertThat(nd.full(Shape.of(1), 3).dtype()).isEqualTo(FLOAT32);
    NDArray ints = mx.array(new int[] {20_000_001, 16_777_217, -1});
    assertHolds(nd.clip(ints, 0, 16_777_217), 16_777_217, 16_777_217, 0);
    assertHolds(nd.clip(ints, 0.0, 16_777_216.0), 16_777_216, 16_777_216, 0);
    assertHolds(nd.clip(ints, 0, Long.MAX_VALUE), 20_000_001, 16_777_217, 0);
    assertThat(nd.clip(ints, 0, Long.MAX_VALUE).dtype()).isEqualTo(INT32);
    assertHolds(nd.clip(mx.array(new long[] {Long.MAX_VALUE}), 0, ODD), ODD);
    assertHolds(nd.clip(mx.array(new double[] {1e9}), 0, 16_777_217), 16_777_217);
    assertRefused("wider", () -> nd.clip(mx.array(new long[] {1}, UINT8), 300, 400));
    assertRefused("wider", () -> nd.clip(ints, 1L << 40, 1L << 41));
    assertRefused("2^53", () -> nd.clip(mx.array(new long[] {1}), 0.5, (double) ODD));
  }

  @Test
  void aDoubleFillsIntegersExactlyOrIsRefused() {
    NDArray zero = mx.array(new long[] {0});
    NDArray steps = mx.array(new long[] {0, 0}, Shape.of(2, 1));
    NDArray length = mx.array(new long[] {1});
    long fits = (1L << 53) - 1;
    double near = (double) fits;
    double big = (double) ODD;

    assertHolds(mx.np().ediff1d(zero, o -> o.toBegin(near).toEnd(near)), fits, fits);
    assertHolds(mx.np().linspace(0, near, 2, o -> o.dtype(INT64)), 0, fits);
    assertHolds(nd.linspace(0, near, 2, o -> o.dtype(INT64)), 0, fits);
    assertHolds(nd.arange(near - 2, near, o -> o.dtype(INT64)), fits - 2, fits - 1);
    assertHolds(nd.oneHot(zero, 2, o -> o.dtype(INT64).onValue(near).offValue(-near)), fits, -fits);
    assertHolds(mx.npx().arangeLike(zero, o -> o.start(near)), fits);
    assertHolds(
        nd.sequenceMask(steps, o -> o.sequenceLength(length).value(-1e9)), 0, -1_000_000_000);

    assertRefused("2^53", () -> mx.np().ediff1d(zero, o -> o.toBegin(big)));
    assertRefused("2^53", () -> mx.np().ediff1d(zero, o -> o.toEnd(big)));
    assertRefused("2^53", () -> mx.np().linspace(0, big, 2, o -> o.dtype(INT64)));
    assertRefused("2^53", () -> nd.linspace(0, big, 2, o -> o.dtype(INT64)));
    assertRefused("2^53", () -> nd.arange(big, big + 4, o -> o.dtype(INT64)));
    assertRefused("2^53", () -> nd.oneHot(zero, 2, o -> o.dtype(INT64).onValue(big)));
    assertRefused("2^53", () -> mx.npx().arangeLike(zero, o -> o.start(big)));
    assertRefused(
        "2^24", () -> nd.sequenceMask(steps, o -> o.sequenceLength(length).value(16_777_217)));
  }

  @Test
  void randintCoversAWideRange() {
    mx.seed(1);
    long[] drawn = nd.random().randint(0, 1L << 32, o -> o.shape(200)).toLongArray();

    assertThat(LongStream.of(drawn).min().orElseThrow()).isAtLeast(0);
    assertThat(LongStream.of(drawn).max().orElseThrow() >> 31).isEqualTo(1);
    assertRefused("int64", () -> nd.random().randint(0, 1L << 32, o -> o.dtype(INT32)));
    assertRefused("high above low", () -> nd.random().randint(3, 3));
  }

  @Test
  void aSamplerWithoutAShapeDrawsOneSampleOrFillsOut() {
    NdRandom r = nd.random();
    for (NDArray sample :
        List.of(
            r.uniform(),
            r.normal(),
            r.gamma(),
            r.exponential(),
            r.poisson(),
            r.negativeBinomial(),
            r.generalizedNegativeBinomial(),
            r.randint(0, 5),
            nd.randomUniform())) {
      assertThat(sample.shape()).isEqualTo(Shape.of(1));
    }
    NDArray out = ones(3);

    assertThat(r.uniform(7, 7.5, o -> o.out(out))).isSameInstanceAs(out);
    assertHolds(out, 7, 7, 7);
    assertHolds(r.normal(40.5, 0.001), 40);
  }

  @Test
  void gridsTakeTheirShapeByPosition() {
    NDArray identity = mx.array(new float[] {1, 0, 0, 0, 1, 0}, Shape.of(1, 6));

    assertHolds(nd.gridGenerator(identity, Shape.of(2, 2)), -1, 1, -1, 1, -1, -1, 1, 1);
    assertHolds(nd.gridGeneratorWarp(nd.zeros(Shape.of(1, 2, 2, 2))), -1, 1, -1, 1, -1, -1, 1, 1);
  }

  @Test
  void aMissingOptionIsNamed() {
    assertRefused(
        "stateCell",
        () -> mx.npx().rnn(ones(1, 1, 1), ones(16), ones(1, 1, 1), 1, 1, RnnOptions.Mode.LSTM));
    assertRefused("o.kernel", () -> mx.npx().pooling(ones(1, 1, 2, 2)));
    assertRefused("o.size", () -> mx.npx().image().resize(ones(2, 2, 3)));
  }

  @Test
  void splitV2CutsAtTheGivenPlaces() {
    List<NDArray> parts = nd.splitV2(nd.arange(5), new long[] {2, 4});

    assertThat(parts).hasSize(3);
    assertHolds(parts.get(0), 0, 1);
    assertHolds(parts.get(1), 2, 3);
    assertHolds(parts.get(2), 4);
    assertThat(
            nd.splitV2(nd.arange(5), new long[] {0, 5}).stream()
                .map(a -> a.shape().size())
                .toList())
        .containsExactly(0L, 5L, 0L)
        .inOrder();
    assertRefused("ascend", () -> nd.splitV2(nd.arange(5), new long[] {4, 2}));
  }

  @ParameterizedTest
  @EnumSource(names = {"UINT8", "INT8", "FLOAT16", "FLOAT32"})
  void positionsDoNotDependOnTheDtype(DType dtype) {
    double[] values =
        IntStream.range(0, 3000).mapToDouble(i -> i == 2049 ? 2 : i == 2051 ? 0 : 1).toArray();
    NDArray row = mx.array(values, Shape.of(1, 3000), dtype);

    assertHolds(nd.argmax(row, o -> o.axis(1)), 2049);
    assertHolds(nd.argmin(row, o -> o.axis(-1)), 2051);
    assertHolds(nd.argmaxChannel(row), 2049);
    assertHolds(nd.argmax(row), 2049);
    assertThat(nd.argmax(row).dtype()).isEqualTo(INT64);
    assertThat(nd.argmax(row, o -> o.keepdims(true)).shape()).isEqualTo(Shape.of(1, 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {300, (1 << 24) + 1})
  void aFarPositionIsExactAlsoForANanAndByName(int at) {
    float[] values = new float[at + 2];
    values[at] = 1;
    assertHolds(mx.invoke("_npi_argmax", List.of(mx.array(values)), Map.of()).get(0), at);
    values[at] = Float.NaN;
    assertHolds(mx.np().argmin(mx.array(values)), at);
  }

  @Test
  void onlyImagesThatOpenCvReadsAreResized() {
    for (DType dtype : List.of(INT64, INT32, INT8, FLOAT16)) {
      NDArray image = nd.full(Shape.of(2, 2, 1), 7, o -> o.dtype(dtype));
      assertRefused("cast", () -> mx.npx().image().resize(image, o -> o.size(3)));
      assertRefused("cast", () -> mx.npx().image().imresize(image, 3, 3));
    }
    for (DType dtype : List.of(UINT8, FLOAT32, FLOAT64)) {
      NDArray image = nd.full(Shape.of(1, 1, 1), 7, o -> o.dtype(dtype));
      assertHolds(mx.npx().image().resize(image, o -> o.size(2)), 7, 7, 7, 7);
    }
  }

  @Test
  void anEmbeddingHasItsWeightsDtype() {
    NDArray weight = mx.array(new double[] {5, 6}, Shape.of(2, 1));

    assertThat(mx.npx().embedding(ones(1), weight, 2, 1).dtype()).isEqualTo(FLOAT64);
  }

  @Test
  void pythonsNamesMeanWhatTheyDoThere() {
    NDArray x = mx.array(new float[] {2, 8});
    Histogram histogram = nd.histogram(x, mx.array(new float[] {0, 1, 9}));

    assertHolds(nd.trueDivide(x, x), 1, 1);
    assertHolds(nd.trueDivide(x, 2), 1, 4);
    assertHolds(nd.trueDivide(8.0, x), 4, 1);
    assertThat(nd.concatenate(List.of(ones(1, 2), ones(1, 2))).shape()).isEqualTo(Shape.of(2, 2));

    assertHolds(histogram.hist(), 0, 2);
    assertHolds(histogram.binEdges(), 0, 1, 9);
  }

  private NDArray ones(long... extents) {
    return nd.ones(Shape.of(extents));
  }

  static void assertHolds(NDArray array, long... values) {
    assertThat(array.toLongArray()).isEqualTo(values);
  }

  static void assertRefused(String advice, Executable call) {
    assertThat(assertThrows(IllegalArgumentException.class, call))
        .hasMessageThat()
        .contains(advice);
  }
}
