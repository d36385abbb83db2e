package dev.typedmx.ffi;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.TestScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.function.Executable;

class ObjectLifetimesTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void eachResultIsOneHandleAndFailedCallsLeaveNone() {
    NDArray x = mx.floats(1, 2);
    long before = Scope.liveHandles();

    Adt list = Adt.of(mx, 1, "a", List.of(2.5), x, x.asReadOnly());
    assertThat(Scope.liveHandles()).isEqualTo(before + 1);
    list.slice(null, null, -1).close();
    assertThrows(IllegalArgumentException.class, () -> Adt.of(mx, 1, List.of("a"), new byte[1]));
    assertThrows(MXNetException.class, () -> PackedFunction.get("_Integer").call(mx, List.of(1)));
    try (MXMap map = MXMap.of(mx, Map.of("a", 1))) {
      assertThat(map).containsEntry("a", 1L);
    }
    assertThat(Scope.liveHandles()).isEqualTo(before + 1);
    assertThat(list.get(3)).isSameInstanceAs(list.get(3));
    assertThat(Scope.liveHandles()).isEqualTo(before + 2);

    mx.close();
    assertThat(Scope.liveHandles()).isEqualTo(before - 1);
  }

  @Test
  void aContainerAndItsArraysOutliveEachOther() {
    Adt kept;
    try (TestScope inner = new TestScope()) {
      kept = Adt.of(inner, inner.floats(1, 2)).retain(mx);
    }
    ((NDArray) kept.get(0)).close();
    NDArray again = (NDArray) kept.get(0);
    kept.close();

    assertThat(again.toFloatArray()).isEqualTo(new float[] {1, 2});
  }

  @Test
  void useAfterCloseThrows() {
    Adt list = Adt.of(mx, 1);
    MXMap map = MXMap.of(mx, Map.of("a", 1));
    MXString text = MXString.of(mx, "a");
    Set<Object> keys = map.keySet();
    assertThat(list.get(0)).isEqualTo(map.get(text));
    mx.close();
    list.close();

    try (TestScope open = new TestScope()) {
      for (Executable use :
          List.<Executable>of(
              list::size,
              () -> list.get(0),
              list::tag,
              () -> map.get("a"),
              keys::size,
              text::length,
              text::toString,
              () -> Adt.of(open, list),
              () -> text.retain(open),
              () -> Adt.of(mx))) {
        assertThrows(IllegalStateException.class, use);
      }
    }
    assertThat(list.toString()).isEqualTo("<closed object>");
  }

  @Test
  void theCollectorFreesTheArraysThatOnlyAContainerHolds() throws IOException {
    try (TestScope auto = new TestScope(Device.cpu(), true)) {
      NDArray item = (NDArray) Adt.of(auto, auto.floats(7)).get(0);
      long start = residentMegabytes();
      long most = start;
      for (int i = 0; i < 200; i++) {
        try (NDArray big =
            (NDArray) PackedFunction.get("_npi.ones").call(mx, 1 << 20, null, null)) {
          assertThat(Adt.of(auto, List.of(big))).hasSize(1);
        }
        most = Math.max(most, residentMegabytes());
      }

      assertWithMessage("growth, of 800 MB made").that(most - start).isLessThan(300);
      assertThat(item.item()).isEqualTo(7.0);
    }
  }

  @Test
  void closingWhileOthersReadIsOnlyAnException() throws Exception {
    race(Executors.newFixedThreadPool(4), 4);
  }

  @Test
  @EnabledForJreRange(minVersion = 21)
  void virtualThreadsGetTheirOwnResultsAndErrors() throws Exception {
    race(
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null),
        40);
  }

  private void race(ExecutorService threads, int readers) throws Exception {
    long before = Scope.liveHandles();
    try {
      for (int round = 0; round < 25; round++) {
        TestScope scope = new TestScope();
        MXMap map = MXMap.of(scope, Map.of("list", List.of("text", scope.floats(3))));
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int i = 0; i < readers; i++) {
          String own = "reader " + i;
          tasks.add(Executors.callable(() -> read(map, own)));
        }
        tasks.add(readers / 2, Executors.callable(scope::close));
        for (Future<Object> task : threads.invokeAll(tasks)) {
          task.get();
        }
      }
    } finally {
      threads.shutdown();
    }
    assertThat(Scope.liveHandles()).isEqualTo(before);
  }

  private void read(MXMap map, String own) {
    assertThat(PackedFunction.get("_echo").call(mx, own)).isEqualTo(own);
    assertThat(
            assertThrows(
                MXNetException.class, () -> PackedFunction.get("_npi.ones").call(mx, 1, own, null)))
        .hasMessageThat()
        .contains(own);
    try {
      Adt list = ((Adt) map.get("list")).slice(null, null, -1);
      assertThat(list.get(1)).isEqualTo("text");
      assertThat(((NDArray) list.get(0)).item()).isEqualTo(3.0);
    } catch (IllegalStateException e) {
      assertThat(e).hasMessageThat().contains("closed");
    }
  }

  private static long residentMegabytes() throws IOException {
    return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]) / 256;
  }
}
