package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.jna.NativeLibrary;
import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnlyOn(line = "1.9", because = "The runtime's tests do this for 2.0")
class OlderAllocationTest {
  private static final int RLIMIT_DATA = 2;

  @Test
  void aWorkspaceThatCannotGrowIsAnExceptionAndWorkGoesOn(@TempDir Path folder) throws Exception {
    assertThat(ChildJvm.run(folder, Map.of(), "-Xmx128m", getClass().getName())).isEmpty();
  }

  /** In a process of 6 GB, each workspace is allocated, fails to grow to 8, and is used again. */
  public static void main(String[] args) {
    Object[] limit = {RLIMIT_DATA, new long[] {6L << 30, 6L << 30}};
    assertThat(NativeLibrary.getProcess().getFunction("setrlimit").invokeInt(limit)).isEqualTo(0);
    for (int side : new int[] {40, 180, 40}) {
      for (int i = 0; i < 5; i++) {
        if (side == 40) {
          assertThat(convolve(side)).isEqualTo(side * side);
        } else {
          assertThat(assertThrows(MXNetException.class, () -> convolve(side)))
              .hasMessageThat()
              .contains("Failed to allocate");
        }
      }
    }
  }

  /** Its operands and result have side² elements at most, and its workspace has side⁴. */
  private static double convolve(int side) {
    try (MX mx = MX.open()) {
      NDArray point = mx.array(new double[] {1}, Shape.of(1, 1, 1, 1));
      NDArray ones = mx.np().cast(mx.np().ones(Shape.of(1, 1, side, side)), DType.FLOAT64);
      Shape window = Shape.of(side, side);
      NDArray maps = mx.npx().convolution(point, ones, window, 1, o -> o.pad(side - 1, side - 1));
      return Arrays.stream(maps.toDoubleArray()).sum();
    }
  }
}
