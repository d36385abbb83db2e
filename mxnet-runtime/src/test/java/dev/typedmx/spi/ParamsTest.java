package dev.typedmx.spi;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParamsTest {
  private final Params params = new Params() {};

  @Test
  void valuesAreWrittenAsTheLibraryReadsThem() {
    params.putBoolean("flag", true);
    params.putLongs("longs", 1, new long[] {-2});
    params.putShape("shape", Shape.of());
    params.putFloats("floats", 0.1, new double[] {2});
    params.putNullableLongs("ends", new Long[] {null, 3L});
    params.putPairs("pairs", new long[][] {{1, 2}, {3, 4}});
    params.putDType("dtype", DType.UINT8);
    params.putExactDouble("exact", 1L << 60);

    assertThat(params.toMap())
        .containsExactly(
            "flag",
            "true",
            "longs",
            "(1,-2)",
            "shape",
            "()",
            "floats",
            "(0.1,2.0)",
            "ends",
            "(None,3)",
            "pairs",
            "((1,2),(3,4))",
            "dtype",
            "uint8",
            "exact",
            "1152921504606846976")
        .inOrder();
  }

  @Test
  void whatWouldNotArriveIntactIsRefusedByName() {
    List<Runnable> mistakes =
        List.of(
            () -> params.putCount("key", -1),
            () -> params.putText("key", "a\0b"),
            () -> params.putFloat("key", 1e39),
            () -> params.putOptionalFloat("key", 1e39),
            () -> params.putOptionalDouble("key", Double.NaN),
            () -> params.putFloats("key", new double[] {Double.POSITIVE_INFINITY}),
            () -> params.putDoubles("key", 1, new double[] {Double.NaN}),
            () -> params.putExactDouble("key", (1L << 53) + 1),
            () -> params.putExactDouble("key", Long.MAX_VALUE),
            () -> params.putDType("key", DType.BOOL, DType.INT8, DType.UINT8));
    for (Runnable mistake : mistakes) {
      assertThat(assertThrows(IllegalArgumentException.class, mistake::run))
          .hasMessageThat()
          .contains("key");
    }
    assertThat(params.toMap()).isEmpty();
  }

  @Test
  void nullsAreRefusedByName() {
    List<Runnable> mistakes =
        List.of(
            () -> params.putText("key", null),
            () -> params.putShape("key", null),
            () -> params.putLongs("key", 1, null),
            () -> params.putDoubles("key", null),
            () -> params.putPairs("key", new long[][] {null}),
            () -> params.putDType("key", null));
    for (Runnable mistake : mistakes) {
      assertThat(assertThrows(NullPointerException.class, mistake::run))
          .hasMessageThat()
          .contains("key");
    }
  }
}
