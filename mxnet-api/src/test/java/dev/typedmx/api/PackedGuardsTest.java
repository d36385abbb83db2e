package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.ffi.PackedFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class PackedGuardsTest {
  private final MX mx = MX.open();
  private final PackedFunction add = PackedFunction.get("_npi.add");
  private final NDArray pair = mx.array(new float[] {1, 2});

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void anEmptyArrayIsRefused() {
    NDArray empty = mx.np().zeros(Shape.of(0));

    assertThat(assertThrows(IllegalArgumentException.class, () -> add.call(mx, pair, empty, null)))
        .hasMessageThat()
        .contains("not empty");
  }

  @Test
  void theRulesOnArraysHold() {
    NDArray signed = mx.np().cast(pair, DType.INT8);
    NDArray unsigned = mx.np().cast(pair, DType.UINT8);

    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> add.call(mx, signed, unsigned, null)))
        .hasMessageThat()
        .contains("a cast first");
    assertThat(((NDArray) add.call(mx, pair, 0.5, null)).toFloatArray())
        .isEqualTo(new float[] {1.5f, 2.5f});
  }

  @Test
  void aFunctionWithRulesOnParametersNeedsTrust() {
    PackedFunction embedding = PackedFunction.get("_npx.embedding");
    NDArray table = mx.array(new float[] {10, 20, 30}, Shape.of(3, 1));

    assertThat(
            assertThrows(
                UnsupportedOperationException.class,
                () -> embedding.call(mx, pair, table, 3, 1, "float32", false)))
        .hasMessageThat()
        .contains("typed method of _npx_embedding");
    assertThat(
            ((NDArray) embedding.call(mx.trusting(), pair, table, 3, 1, "float32", false))
                .toFloatArray())
        .isEqualTo(new float[] {20, 30});
  }
}
