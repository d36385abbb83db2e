package dev.typedmx.api.values;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.EmbeddingOptions;
import dev.typedmx.api.ops.PickOptions;
import dev.typedmx.api.ops.TakeOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class BadIndicesTest extends OpenScope {
  private final NDArray column = mx.array(new float[] {10, 20, 30}, Shape.of(3, 1));
  private final NDArray row = mx.array(new float[] {10, 20, 30}, Shape.of(1, 3));

  private NDArray at(float... indices) {
    return mx.array(indices);
  }

  @Test
  void everyLookupRefusesABadIndexAndNamesIt() {
    Map.of("99", 99f, "3", 3f, "-1", -1f, "NaN", Float.NaN)
        .forEach(
            (shown, index) -> {
              String held = "holds " + shown;
              assertRefused(held, () -> npx.embedding(at(index), column, 3, 1));
              assertRefused(
                  held, () -> nd.embedding(at(index), column, 3, 1, o -> o.sparseGrad(true)));
              assertRefused("got " + shown, () -> npx.pick(row, at(index)));
              assertRefused("got " + shown, () -> nd.chooseElement0index(row, at(index)));
              assertRefused("got " + shown, () -> nd.take(column, at(index)));
              assertRefused(held, () -> nd.fillElement0index(row, at(5), at(index)));
              assertRefused(held, () -> nd.softmaxCrossEntropy(row, at(index)));
              assertRefused(held, () -> nd.unravelIndex(at(index), Shape.of(1, 3)));
              assertRefused(
                  held,
                  () -> nd.ravelMultiIndex(np.reshape(at(index), Shape.of(1, 1)), Shape.of(3)));
            });
    assertRefused(
        "holds 3", () -> mx.invoke("batch_take", List.of(row, mx.array(new int[] {3})), Map.of()));
    assertRefused("holds 3", () -> nd.gatherNd(column, mx.array(new int[] {3}, Shape.of(1, 1))));
  }

  @Test
  void aLossLayerLearnsFromNoUnknownClass() {
    NDArray label = at(3);
    row.attachGrad();
    try (MX tape = mx.recording()) {
      assertRefused("holds 3", () -> tape.invoke("SoftmaxOutput", List.of(row, label), Map.of()));
    }
  }

  @Test
  void theLastIndexIsGood() {
    assertClose(npx.embedding(at(0, 2), column, 3, 1), 10, 30);
    assertClose(npx.pick(row, at(2)), 30);
    assertClose(nd.take(row, at(2), o -> o.axis(-1)), 30);
  }

  @Test
  void aCallerCanAskToClipOrWrap() {
    assertClose(
        npx.embedding(at(-1, 99), column, 3, 1, o -> o.mode(EmbeddingOptions.Mode.CLIP)), 10, 30);
    assertRefused(
        "99", () -> npx.embedding(at(99), column, 3, 1, o -> o.mode(EmbeddingOptions.Mode.RAISE)));
    assertClose(npx.pick(row, at(3), o -> o.mode(PickOptions.Mode.CLIP)), 30);
    assertClose(npx.pick(row, at(3), o -> o.mode(PickOptions.Mode.WRAP)), 10);
    assertClose(nd.take(column, at(-1), o -> o.mode(TakeOptions.Mode.WRAP)), 30);
  }

  @Test
  void aCallByNameKeepsTheNativeMode() {
    assertClose(mx.invoke("pick", List.of(row, at(3)), Map.of()).get(0), 30);
    assertClose(mx.invoke("take", List.of(column, at(3)), Map.of()).get(0), 30);
  }

  @Test
  void aTrustingScopeDoesNotLook() {
    assertClose(mx.trusting().npx().pick(row, at(3)), 30);
    assertClose(mx.trusting().npx().embedding(at(99), column, 3, 1), 30);
  }

  @Test
  void oneHotTakesPaddingButNoUnknownClass() {
    assertClose(npx.oneHot(at(-1, 1), 2), 0, 0, 0, 1);
    assertRefused("got 2", () -> npx.oneHot(at(2), 2));
    assertRefused("got NaN", () -> nd.oneHot(at(Float.NaN), 2));
  }
}
