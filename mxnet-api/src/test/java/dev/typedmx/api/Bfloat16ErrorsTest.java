package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.Shape;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Operator;
import org.junit.jupiter.api.Test;

/** The bare library aborts while it words these errors. */
final class Bfloat16ErrorsTest {
  @Test
  void aKernelThatCannotReadItFailsWithNoGuardToHelp() {
    try (MX mx = MX.open()) {
      Call call = Call.of(mx, Operator.named("SoftmaxActivation"));
      call.input(0, "data", mx.array(new int[] {1, 2}, Shape.of(1, 2), DType.BFLOAT16));
      MXNetException failure = assertThrows(MXNetException.class, () -> call.one().toFloatArray());
      assertThat(failure).hasMessageThat().contains("Expected: bfloat16");
    }
  }
}
