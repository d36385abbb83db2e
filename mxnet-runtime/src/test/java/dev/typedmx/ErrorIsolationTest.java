package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.spi.Call;
import dev.typedmx.spi.Operator;
import dev.typedmx.spi.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A kernel's error that nobody has read yet harms only its array and those derived from it. */
class ErrorIsolationTest {
  // More than a thread has workspaces, so that each is used again.
  private static final int CALLS = 10;

  private final TestScope mx = new TestScope();
  private final NDArray source = mx.floats(1, 2);

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void callsThatShareItsWorkspaceAreRight() {
    NDArray failed = mx.failing(source);
    NDArray derived = sum(failed);

    assertSumsAreRight();
    assertFailsInTake(derived);
    assertFailsInTake(failed);
  }

  @Test
  void samplersThatShareItsGeneratorAreRight() {
    NDArray failed = call("_npi_normal", Map.of("loc", "0", "scale", "None"), mx.floats(-1));
    NDArray skipped = call("_shuffle", Map.of(), failed);

    assertThat(call("_npi_normal", Map.of("loc", "7", "scale", "None"), mx.floats(1e-9f)).item())
        .isEqualTo(7);
    assertThat(call("_shuffle", Map.of(), mx.floats(3, 3)).toIntArray())
        .asList()
        .containsExactly(3, 3);
    assertThat(mx.uniform()).hasLength(4);
    assertThat(message(skipped)).contains("_npi_normal(float32 (1,), ");
    assertThat(message(failed)).contains("scale < 0");
  }

  @Test
  void oneThatIsClosedUnreadIsNamedByItsOwnScopesWaitAllAlone() {
    mx.failing(source).close();

    assertSumsAreRight();
    try (TestScope unrelated = new TestScope()) {
      unrelated.add(source, source);
      unrelated.waitAll();
      unrelated.invoke("take", List.of(source, unrelated.longs(0)), Map.of());
      unrelated.waitAll();
    }
    String message = assertThrows(MXNetException.class, mx::waitAll).getMessage();
    assertThat(message).startsWith("A call whose result was closed unread failed: take: ");
    assertThat(message).contains("indices out of bound");
    mx.waitAll();
  }

  @Test
  void aHealthyInputThatWasClosedIsNotBlamed() {
    NDArray healthy = mx.add(source, source);
    NDArray failed = mx.failing(healthy);
    NDArray derived = sum(failed);
    NDArray sibling = sum(healthy);
    healthy.close();
    failed.close();

    assertFailsInTake(derived);
    assertThat(message(derived)).doesNotContain("elemwise_add");
    assertThat(sibling.item()).isEqualTo(6);
    mx.waitAll();
  }

  @Test
  void anOutArrayFailsButWhatWasComputedFromItBeforeDoesNot() {
    NDArray out = mx.add(mx.floats(1), mx.floats(2));
    NDArray before = sum(out);
    mx.invoke("_npi_take", List.of(source, mx.longs(99)), Map.of("mode", "raise"), List.of(out));
    NDArray after = sum(out);

    assertSumsAreRight();
    assertThat(message(out)).contains("out=float32 (1,)");
    assertThat(message(after)).contains("_npi_take(");
    assertThat(before.item()).isEqualTo(3);
  }

  @Test
  void anArrayThatIsWrittenAgainStaysFailed() {
    NDArray failed = mx.failing(source);
    NDArray fresh = mx.floats(5);
    mx.invoke("negative", List.of(fresh), Map.of(), List.of(failed));

    assertSumsAreRight();
    assertFailsInTake(failed);
    assertThrows(
        MXNetException.class,
        () -> mx.invoke("negative", List.of(fresh), Map.of(), List.of(failed)));
    assertThat(fresh.item()).isEqualTo(5);
  }

  @Test
  void aFailedInputDoesNotSpoilMovingStatistics() {
    NDArray one = mx.floats(1);
    NDArray zero = mx.floats(0);
    NDArray mean = mx.floats(1);
    NDArray variance = mx.floats(4);
    Map<String, String> options = Map.of("axis", "1", "eps", "0", "fix_gamma", "false");
    Function<NDArray, NDArray> normalize =
        x -> {
          NDArray batch = call("expand_dims", Map.of("axis", "0"), x);
          Call call =
              Call.of(mx, Operator.named("BatchNorm").writing(3, 4).having(Trait.READS_MODE));
          call.inputs(0, "inputs", List.of(batch, one, zero, mean, variance));
          options.forEach(call::putText);
          return call.one();
        };
    NDArray failed = normalize.apply(mx.failing(source));

    assertThat(normalize.apply(mx.floats(7)).item()).isWithin(1e-4).of(3);
    assertFailsInTake(failed);
    assertThat(mean.item()).isEqualTo(1);
  }

  @Test
  void anErrorThatItsCallThrewIsNotReportedAgain() {
    NDArray failed = mx.failing(source);
    // Its result's shape depends on the data, so the call waits.
    assertThrows(MXNetException.class, () -> call("_npi_unique", Map.of(), failed));
    failed.close();

    mx.waitAll();
  }

  @Test
  void threadsThatShareWorkspacesKeepTheirErrorsApart() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    Callable<Void> task =
        () -> {
          for (int round = 0; round < 15; round++) {
            NDArray derived = sum(mx.failing(source));
            assertSumsAreRight();
            assertFailsInTake(derived);
          }
          return null;
        };
    try {
      for (Future<Void> done : pool.invokeAll(List.of(task, task, task, task))) {
        done.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  private void assertSumsAreRight() {
    List<NDArray> sums = new ArrayList<>();
    for (int i = 0; i < CALLS; i++) {
      sums.add(sum(source));
    }
    sums.forEach(sum -> assertThat(sum.item()).isEqualTo(3));
  }

  private static void assertFailsInTake(NDArray array) {
    assertThat(message(array)).contains("_npi_take(float32 (2,), int64 (1,), mode=raise) failed");
  }

  private static String message(NDArray failed) {
    return assertThrows(MXNetException.class, failed::toFloatArray).getMessage();
  }

  private NDArray sum(NDArray a) {
    return call("sum", Map.of("axis", "0"), a);
  }

  private NDArray call(String operator, Map<String, String> parameters, NDArray... inputs) {
    return mx.invoke(operator, List.of(inputs), parameters).get(0);
  }
}
