package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.value.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.function.Executable;

/** Asks for too much as a new array, as a result and as a workspace, and then goes on working. */
enum AllocationScenario {
  /** About 512 MB each time, which is harmless should it be granted. */
  MODERATE(90),
  /** About 8 GB, for a process whose limits forbid that. */
  LARGE(180),
  /** Some 30 TB. */
  ABSURD(1400);

  private final long side;

  AllocationScenario(long side) {
    this.side = side;
  }

  public static void main(String[] args) {
    valueOf(args[0]).run();
  }

  void run() {
    long count = side * side * side * side;
    try (TestScope mx = new TestScope()) {
      Layout layout = Layout.dense(Shape.of(count), DType.FLOAT64, Device.cpu());
      assertRefused(() -> ArrayHandle.create(layout, elements -> {}));
      assertRefused(() -> mx.ones(2 * count).buffer().getFloat(0));

      // Each of a thread's workspaces is allocated, fails to grow, and is used again.
      for (int i = 0; i < 5; i++) {
        assertThat(convolve(mx, 40).toDoubleArray()).isEqualTo(ones(40 * 40));
      }
      for (int i = 0; i < 5; i++) {
        assertRefused(() -> convolve(mx, side).toDoubleArray());
      }
      for (int i = 0; i < 5; i++) {
        assertThat(convolve(mx, 40).toDoubleArray()).isEqualTo(ones(40 * 40));
      }
      assertThat(mx.ones(8 << 20).buffer().getFloat((8 << 20) - 1)).isEqualTo(1);
      mx.waitAll();
    }
  }

  /** Its operands and result have side² elements at most, and its workspace has side⁴. */
  private static NDArray convolve(TestScope mx, long side) {
    NDArray point = mx.array(ones(1), Shape.of(1, 1, 1, 1));
    NDArray weights = mx.array(ones((int) (side * side)), Shape.of(1, 1, side, side));
    Map<String, String> parameters =
        Map.of(
            "kernel",
            Shape.of(side, side).toString(),
            "pad",
            Shape.of(side - 1, side - 1).toString(),
            "num_filter",
            "1",
            "no_bias",
            "true");
    return mx.invoke("Convolution", List.of(point, weights), parameters).get(0);
  }

  private static double[] ones(int count) {
    double[] values = new double[count];
    Arrays.fill(values, 1);
    return values;
  }

  private static void assertRefused(Executable allocation) {
    assertThat(assertThrows(MXNetException.class, allocation))
        .hasMessageThat()
        .contains("Memory allocation failed");
  }
}
