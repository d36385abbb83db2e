package dev.typedmx.api.values;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class RectifiedBatchNormTest extends OpenScope {
  private final NDArray x = mx.array(new float[] {-1, 3}, Shape.of(1, 1, 2));
  private final NDArray gamma = mx.array(new float[] {5});
  private final NDArray beta = mx.array(new float[] {0});
  private final NDArray mean = mx.array(new float[] {0});
  private final NDArray variance = mx.array(new float[] {1});

  private NDArray run(MX scope) {
    return scope
        .nd()
        .contrib()
        .batchNormWithRelu(x, gamma, beta, mean, variance, o -> o.eps(1e-5).fixGamma(false));
  }

  @Test
  void itTakesThreeAxes() {
    assertClose(run(mx), 0, 15);
  }

  @Test
  void aMalformedCallByNameIsRefused() {
    String operator = "_contrib_BatchNormWithReLU";
    List<NDArray> inputs = List.of(x, gamma, beta, mean, variance);

    assertThrows(MXNetException.class, () -> mx.invoke(operator, inputs.subList(0, 3), Map.of()));
    assertThrows(
        IllegalArgumentException.class,
        () -> mx.invoke(operator, inputs, Map.of("fix_gamma", "maybe")));
  }

  @Test
  void itTrainsAndMovesItsStatisticsOnce() {
    gamma.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray y = run(tape);
      y.backward();
      assertClose(y, 0, 5);
    }

    assertClose(gamma.grad(), 1);
    assertClose(mean, 0.1);
    assertClose(variance, 1.3);
  }
}
