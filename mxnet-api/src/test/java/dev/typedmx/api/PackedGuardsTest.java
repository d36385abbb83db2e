package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.ffi.Adt;
import dev.typedmx.ffi.PackedFunction;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1 has none of these packed functions")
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
  void shapesCutsAndAxesAreHeldToTheirRules() {
    Object[][] calls = {
      {"_npi.zeros", Shape.of(1L << 30, 1L << 30), null, null},
      {"_npi.ones", -1, null, null},
      {"_npi.ones", List.of(2, -1), null, null},
      {"_npi.split", pair, List.of(-1), 0},
      {"_npi.tensordot", pair, pair, 2},
      {"_npi.tensordot", pair, pair, List.of(0, 1)},
      {"_npi.tensordot", pair, pair, List.of(List.of(0, 0), List.of(0, 0))},
      {"_npi.stack", pair, mx.array(new float[] {1}), 0, null}
    };

    for (Object[] call : calls) {
      assertThrows(IllegalArgumentException.class, () -> run(call), Arrays.toString(call));
    }
  }

  @Test
  void soundShapesCutsAndAxesNeedNoTrust() {
    NDArray second = mx.array(new long[] {1});

    assertGives(run("_npi.zeros", 2, null, null), 0, 0);
    assertGives(run("_npi.ones", Shape.of(1, 2), null, null), 1, 1);
    assertGives(run("_npi.sum", pair, 0, null, false, null, null), 3);
    assertGives(run("_npi.take", pair, second, 0, "raise", null), 2);
    assertGives(((Adt) run("_npi.split", pair, 2, 0)).get(1), 2);
    assertGives(((Adt) run("_npi.split", pair, List.of(1), 0)).get(1), 2);
    assertGives(run("_npi.stack", pair, pair, 1, null), 1, 1, 2, 2);
    assertGives(run("_npi.concatenate", pair, pair, 0, null), 1, 2, 1, 2);
    assertGives(run("_npi.tensordot", pair, pair, 1), 5);
    assertGives(run("_npi.tensordot", pair, pair, List.of(0, 0)), 5);
    assertGives(run("_npi.tensordot", pair, pair, List.of(List.of(0), Shape.of(0))), 5);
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

  /** Calls the function that the first item names with the others. */
  private Object run(Object... call) {
    return PackedFunction.get((String) call[0]).call(mx, Arrays.copyOfRange(call, 1, call.length));
  }

  private static void assertGives(Object result, float... expected) {
    assertThat(((NDArray) result).toFloatArray()).isEqualTo(expected);
  }
}
