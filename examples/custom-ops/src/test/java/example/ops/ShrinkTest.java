package example.ops;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ShrinkTest {
  private final MX mx = MX.open();
  private final MyOps ops = MyOps.on(mx);
  private final NDArray x = mx.array(new float[] {-2, -0.25f, 0.5f, 3});

  @BeforeAll
  static void loadOperators() throws IOException {
    MX.loadLibrary(Path.of(System.getProperty("myops.library")));
  }

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void theDefaultModeMovesLargeElementsTowardsZero() {
    assertArrayEquals(new float[] {-1.5f, 0, 0, 2.5f}, ops.shrink(x, 0.5).toFloatArray());
  }

  @Test
  void theHardModeKeepsThem() {
    NDArray y = ops.shrink(x, 0.5, o -> o.mode(ShrinkOptions.Mode.HARD));

    assertArrayEquals(new float[] {-2, 0, 0, 3}, y.toFloatArray());
  }

  @Test
  void theGradientFlowsThroughLargeElementsAlone() {
    x.attachGrad();

    try (MX tape = mx.recording()) {
      NDArray y = MyOps.on(tape).shrink(x, 0.5);
      tape.np().sum(tape.np().square(y)).backward();
    }

    assertArrayEquals(new float[] {-3, 0, 0, 5}, x.grad().toFloatArray());
  }

  @Test
  void theOperatorsOwnChecksAreExceptions() {
    String negative = assertThrows(MXNetException.class, () -> ops.shrink(x, -1)).getMessage();
    NDArray integers = mx.array(new int[] {1});
    String dtype = assertThrows(MXNetException.class, () -> ops.shrink(integers, 1)).getMessage();

    assertTrue(negative.contains("not negative"), negative);
    assertTrue(dtype.contains("x must be float32"), dtype);
  }
}
