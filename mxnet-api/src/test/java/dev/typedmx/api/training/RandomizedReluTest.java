package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.RandomizedRelu;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The library's kernel crashes in training mode, so the typed method is made of other calls. */
final class RandomizedReluTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void inferenceAgreesWithTheKernel() {
    NDArray x = mx.array(new float[] {-8, -1, 0, 3});
    NDArray kernel = mx.invoke("LeakyReLU", List.of(x), Map.of("act_type", "rrelu")).get(0);

    assertThat(mx.nd().leakyReluRandomized(x).output().toFloatArray())
        .usingTolerance(1e-6)
        .containsExactly(kernel.toFloatArray())
        .inOrder();
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "FLOAT32", "FLOAT64"})
  void trainingDrawsASlopeForEachElementAndUsesItInTheGradient(DType dtype) {
    double[] values = new double[200];
    Arrays.setAll(values, i -> i % 2 == 0 ? -2 : 2);
    NDArray x = mx.array(values, Shape.of(values.length), dtype);
    x.attachGrad();

    try (MX tape = mx.recording()) {
      RandomizedRelu y = tape.npx().leakyReluRandomized(x, o -> o.lowerBound(0.25).upperBound(0.5));
      y.output().backward();

      double[] slopes = y.mask().toDoubleArray();
      double[] output = y.output().toDoubleArray();
      double[] gradient = x.grad().toDoubleArray();
      assertThat(y.output().dtype()).isEqualTo(dtype);
      assertThat(Arrays.stream(slopes).distinct().count()).isGreaterThan(100);
      for (int i = 0; i < values.length; i++) {
        assertThat(slopes[i]).isWithin(0.125).of(0.375);
        assertThat(gradient[i]).isEqualTo(values[i] < 0 ? slopes[i] : 1);
        assertThat(output[i]).isEqualTo(values[i] * gradient[i]);
      }
    }
  }

  @Test
  void bothResultsGoToOut() {
    List<NDArray> out = List.of(mx.array(new float[2]), mx.array(new float[2]));

    mx.nd()
        .leakyReluRandomized(
            mx.array(new float[] {-4, 1}), o -> o.lowerBound(0.25).upperBound(0.75).out(out));

    assertThat(out.get(0).toFloatArray()).isEqualTo(new float[] {-2, 1});
    assertThat(out.get(1).toFloatArray()).isEqualTo(new float[] {0.5f, 0.5f});
  }

  @Test
  void aCallByNameDrawsSlopesAndLearnsByThem() {
    NDArray x = mx.array(new float[] {-1, -1});
    x.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray y = tape.invoke("LeakyReLU", List.of(x), Map.of("act_type", "rrelu")).get(0);
      y.backward();

      float[] slopes = x.grad().toFloatArray();
      assertThat(slopes[0]).isNotEqualTo(slopes[1]);
      assertThat(y.toFloatArray()).isEqualTo(new float[] {-slopes[0], -slopes[1]});
    }
  }
}
