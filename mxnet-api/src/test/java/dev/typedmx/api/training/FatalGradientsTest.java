package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Recorded calls that are sound forward, and would end the process backward. */
final class FatalGradientsTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void theLastStepOfSequencesHasAGradientWithOrWithoutLengths() {
    NDArray steps = variable(3, 2);
    try (MX tape = mx.recording()) {
      tape.nd().sequenceLast(steps).backward();
    }
    assertThat(steps.grad().toFloatArray()).isEqualTo(new float[] {0, 0, 0, 0, 1, 1});

    try (MX tape = mx.recording()) {
      NDArray lengths = tape.array(new float[] {3, 1});
      tape.nd().sequenceLast(steps, o -> o.sequenceLength(lengths)).backward();
    }
    assertThat(steps.grad().toFloatArray()).isEqualTo(new float[] {0, 1, 0, 0, 1, 0});
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no random crop")
  void aRandomCropResizedToOneColumnIsRefused() {
    Map<String, String> size = Map.of("width", "1", "height", "2");
    assertNoPass("_image_random_resized_crop", variable(16, 16, 3), size);
  }

  @Test
  void aPassNeverReachesTheKernelForAnEmptyVariable() {
    NDArray empty = variable(2, 0, 4);
    NDArray other = variable(1);
    try (MX tape = mx.recording()) {
      NDArray norms = tape.invoke("_npi_norm", List.of(empty), Map.of("axis", "(1,)")).get(0);
      tape.np().add(norms, other).backward();
    }

    assertThat(other.grad().item()).isEqualTo(8);
  }

  @Test
  void variablesAreResetOnlyOutsideARecording() {
    List<NDArray> variables = List.of(variable(2));
    try (MX tape = mx.recording()) {
      assertThat(
              assertThrows(IllegalArgumentException.class, () -> tape.nd().resetArrays(variables)))
          .hasMessageThat()
          .contains("not recording");
    }

    mx.nd().resetArrays(variables);

    assertThat(variables.get(0).toFloatArray()).isEqualTo(new float[2]);
  }

  private void assertNoPass(String operator, NDArray input, Map<String, String> parameters) {
    try (MX tape = mx.recording()) {
      NDArray result = tape.invoke(operator, List.of(input), parameters).get(0);

      assertThat(assertThrows(IllegalStateException.class, result::backward))
          .hasMessageThat()
          .contains(operator);
    }
  }

  private NDArray variable(long... extents) {
    NDArray ones = mx.np().ones(Shape.of(extents));
    ones.attachGrad();
    return ones;
  }
}
