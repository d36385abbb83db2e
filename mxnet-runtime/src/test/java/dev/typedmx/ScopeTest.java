package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.Handle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ScopeTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void closingFreesEverythingInChildrenTooAndTwiceIsHarmless() {
    long before = Scope.liveHandles();
    TestScope grandchild = mx.child().child();
    NDArray a = grandchild.add(mx.floats(1), mx.floats(2));
    NDArray view = a.asReadOnly();
    assertThat(Scope.liveHandles()).isEqualTo(before + 3);
    mx.close();
    mx.close();
    a.close();

    assertThat(Scope.liveHandles()).isEqualTo(before);
    List<Runnable> uses =
        List.of(
            a::shape,
            a::item,
            view::item,
            a::buffer,
            mx::child,
            mx::waitAll,
            () -> grandchild.floats(1),
            () -> mx.ones(1),
            () -> mx.seed(1));
    uses.forEach(use -> assertThrows(IllegalStateException.class, use::run));
  }

  @Test
  void liveBytesCountsEachOpenArrayAndGradientOnce() {
    // Other tests leave arrays to the collector, so this one's are far larger.
    long megabyte = 1 << 20;
    long before = Scope.liveBytes();
    NDArray a = mx.ones(16 * megabyte);
    NDArray unused = a.asReadOnly();
    assertThat(Scope.liveBytes() - before).isWithin(megabyte).of(64 * megabyte);
    a.attachGrad();
    assertThat(Scope.liveBytes() - before).isWithin(megabyte).of(128 * megabyte);
    a.close();
    assertThat(Scope.liveBytes() - before).isWithin(megabyte).of(0);
  }

  @Test
  void adoptingMovesAWholeItemOrNothing() {
    Pair kept;
    NDArray left;
    try (TestScope child = mx.child()) {
      kept = mx.adopt(new Pair(child.floats(1), child.floats(2).asReadOnly()));
      left = child.floats(3);
      NDArray closed = child.floats(4);
      closed.close();
      assertThrows(IllegalStateException.class, () -> mx.adopt(new Items(List.of(left, closed))));
    }
    assertThat(mx.add(kept.first(), kept.second()).item()).isEqualTo(3);
    assertThat(left.isClosed()).isTrue();
    mx.close();
    assertThat(kept.second().isClosed()).isTrue();
  }

  @Test
  void aCollectorManagedScopeCanStillBeClosed() {
    TestScope auto = TestScope.auto();
    NDArray a = auto.floats(1);
    NDArray kept = mx.adopt(auto.floats(2));
    auto.close();

    assertThat(a.isClosed()).isTrue();
    assertThat(kept.item()).isEqualTo(2);
  }

  @Test
  void aScopeOwnsOtherKindsOfHandleAndWaitsForTheirPins() {
    List<Long> freed = new ArrayList<>();
    Handle handle =
        new Handle(42) {
          @Override
          protected void free(long address) {
            freed.add(address);
          }

          @Override
          protected String noun() {
            return "dataset";
          }
        };
    Scopes.owner(mx).own(handle, this);
    assertThat(handle.pin()).isEqualTo(42);
    mx.close();
    assertThat(freed).isEmpty();
    handle.unpin();

    assertThat(freed).containsExactly(42L);
    assertThat(assertThrows(IllegalStateException.class, handle::pin))
        .hasMessageThat()
        .contains("dataset is closed");
  }

  @Test
  void trainingModeHoldsForOneScopesCallsOnly() {
    NDArray ones = mx.ones(1000);
    try (TestScope training = mx.training()) {
      assertThat(dropout(training, ones)).asList().contains(0);
      assertThrows(
          MXNetException.class, () -> training.invoke("Dropout", List.of(ones), Map.of("p", "x")));
      assertThat(dropout(mx, ones)).asList().doesNotContain(0);
    }
  }

  static int[] dropout(TestScope scope, NDArray a) {
    return scope.invoke("Dropout", List.of(a), Map.of("p", "0.5")).get(0).toIntArray();
  }

  @Test
  void newArraysGoToTheScopesDevice() {
    Device second = new Device(Device.Type.CPU, 1);
    try (TestScope other = new TestScope(second, false)) {
      assertThat(other.ones(1).device()).isEqualTo(second);
      assertThat(other.add(other.floats(1), other.floats(1)).device()).isEqualTo(second);
    }
    assertThat(mx.ones(1).device()).isEqualTo(Device.cpu());
  }

  @Test
  void aMissingGpuIsAClearError() {
    Device missing = Device.gpu(Device.gpuCount());

    assertThat(assertThrows(IllegalArgumentException.class, () -> new TestScope(missing, false)))
        .hasMessageThat()
        .contains("Cannot use " + missing);
  }

  @Test
  void aSeedRepeatsTheNumbersEvenAfterAnUnreadSamplerError() {
    mx.seed(7);
    float[] first = mx.uniform();
    assertThat(mx.uniform()).isNotEqualTo(first);
    NDArray failed =
        mx.invoke("_random_normal", List.of(), Map.of("shape", "(2,)", "scale", "-1")).get(0);
    mx.seed(7);

    assertThat(mx.uniform()).isEqualTo(first);
    assertThrows(MXNetException.class, failed::toFloatArray);
  }
}
