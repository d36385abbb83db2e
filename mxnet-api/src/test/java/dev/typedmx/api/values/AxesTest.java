package dev.typedmx.api.values;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;

final class AxesTest extends OpenScope {
  private final NDArray square = mx.array(new float[] {1, 2, 3, 4}, Shape.of(2, 2));

  @Test
  void classicReductionsCountAxesFromTheEnd() {
    assertClose(nd.sum(square, o -> o.axis(-1).exclude(true)), 4, 6);
    assertClose(nd.max(square, o -> o.axis(-2).exclude(true).keepdims(true)), 2, 4);
    assertClose(nd.cumsum(square, o -> o.axis(-1)), 1, 3, 3, 7);
  }

  @Test
  void boolsBroadcast() {
    NDArray second = np.greater(np.arange(2.0), 0);

    assertClose(np.bitwiseAnd(np.greater(square, 2), second), 0, 0, 0, 1);
    assertClose(np.bitwiseOr(np.greater(square, 2), second), 0, 1, 1, 1);
  }

  @Test
  void anOptimizedEinsumBroadcastsAndRepeatsIndices() {
    NDArray row = mx.array(new float[] {10, 100}, Shape.of(1, 2));

    assertClose(
        np.einsum("ii,ij,jk->k", List.of(square, row, square), o -> o.optimize(true)), 1550, 2100);
  }
}
