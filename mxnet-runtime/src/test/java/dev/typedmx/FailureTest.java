package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FailureTest {
  private static final String CALL = "_npi_take(float32 (2,), int64 (1,), mode=raise) failed: ";

  private final TestScope mx = new TestScope();
  private final NDArray source = mx.floats(1, 2);

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void aRefusedCallNamesItsOperatorInputsAndParameters() {
    MXNetException e =
        assertThrows(
            MXNetException.class, () -> mx.invoke("sum", List.of(source), Map.of("axis", "5")));

    assertThat(e).hasMessageThat().startsWith("sum(float32 (2,), axis=5) failed: ");
  }

  @Test
  void aLateErrorNamesItsCallAndStays() {
    NDArray failed = mx.failing(source);
    source.close();
    List<Runnable> uses =
        List.of(
            failed::item,
            failed::toFloatArray,
            () -> failed.buffer().getFloat(0),
            () -> mx.add(failed, failed),
            () -> failed.copyFrom(new float[1]));
    for (Runnable use : uses) {
      MXNetException e = assertThrows(MXNetException.class, use::run);
      assertThat(e).hasMessageThat().startsWith(CALL);
      assertThat(e).hasMessageThat().contains("indices out of bound");
    }
    mx.waitAll();
  }

  @Test
  void anErrorReachesEveryDerivedArrayAndNoOther() {
    NDArray good = mx.add(source, source);
    NDArray failed = mx.failing(good);
    NDArray first = mx.add(failed, failed);
    NDArray second = mx.add(failed, failed);

    for (NDArray spoiled : List.of(first, second, failed)) {
      assertThat(assertThrows(MXNetException.class, spoiled::item)).hasMessageThat().contains(CALL);
    }
    assertThat(good.toIntArray()).isEqualTo(new int[] {2, 4});
  }

  @Test
  void anErrorSurvivesItsArrayBeingClosedOrOverwritten() {
    NDArray failed = mx.failing(source);
    NDArray first = mx.add(failed, failed);
    NDArray second = mx.add(failed, failed);
    failed.close();
    assertThat(assertThrows(MXNetException.class, first::item))
        .hasMessageThat()
        .contains("_npi_take(");
    mx.invoke("negative", List.of(second), Map.of(), List.of(second));

    assertThat(assertThrows(MXNetException.class, second::item))
        .hasMessageThat()
        .contains("_npi_take(");
  }

  @Test
  void waitAllReportsAFailureOnceToItsOwnScopeAndTheArrayStaysFailed() {
    NDArray failed = mx.failing(source);
    try (TestScope unrelated = new TestScope()) {
      unrelated.waitAll();
    }
    assertThat(assertThrows(MXNetException.class, mx::waitAll)).hasMessageThat().startsWith(CALL);
    mx.waitAll();
    assertThrows(MXNetException.class, failed::item);
  }
}
