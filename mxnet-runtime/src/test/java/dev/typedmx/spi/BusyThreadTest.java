package dev.typedmx.spi;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.TestScope;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A thread that makes many calls takes a shorter way into the library. */
final class BusyThreadTest {
  private static final int CALLS = 1000;
  private static final Operator ADD = packed("_npi_add");

  private final TestScope scope = new TestScope();
  private final NDArray pair = scope.floats(1, 2);

  @BeforeEach
  void addOften() {
    for (int i = 0; i < CALLS; i++) {
      run(ADD, pair, pair).close();
    }
  }

  @AfterEach
  void close() {
    scope.close();
  }

  @Test
  void arithmeticIsAsWhenItIsWrittenIntoAnArray() {
    for (String name : List.of("_npi_add", "_npi_subtract", "_npi_multiply", "_npi_true_divide")) {
      for (DType left : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32)) {
        for (DType right : List.of(left, DType.FLOAT16)) {
          NDArray column = scope.array(new int[] {6, -9}, Shape.of(2, 1), left);
          NDArray row = scope.array(new int[] {1, 2, 4}, right);
          NDArray result = run(packed(name), column, row);
          NDArray into = scope.array(new int[6], Shape.of(2, 3), result.dtype());
          scope.invoke(name, List.of(column, row), Map.of(), List.of(into));
          assertThat(result.toDoubleArray()).isEqualTo(into.toDoubleArray());
        }
      }
    }
  }

  @Test
  void aRefusalNamesTheCall() {
    NDArray three = scope.floats(1, 2, 3);
    assertThat(assertThrows(MXNetException.class, () -> run(ADD, pair, three)))
        .hasMessageThat()
        .containsMatch("(?s)^_npi_add\\(float32 \\(2,\\), float32 \\(3,\\)\\) failed.*broadcast");
  }

  @Test
  void aFailedInputFailsTheResult() {
    NDArray sum = run(ADD, scope.failing(pair), pair);
    assertThat(assertThrows(MXNetException.class, sum::toFloatArray))
        .hasMessageThat()
        .contains("_npi_take");
  }

  @Test
  void anAddAllocatesLittle() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    addOften();
    assertThat((threads.getCurrentThreadAllocatedBytes() - before) / CALLS).isAtMost(256);
  }

  private static Operator packed(String name) {
    return Operator.named(name).packed(name.replace("_npi_", "_npi."), 2, "null");
  }

  private NDArray run(Operator operator, NDArray left, NDArray right) {
    Call call = Call.of(scope, operator);
    call.input(0, "left", left);
    call.input(1, "right", right);
    return call.one();
  }
}
