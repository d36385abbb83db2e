package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A result written into {@code out} is the result that the call gives without it. */
class OutOptionTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  /** Runs a call on [[0, 1], [2, 3]], which it must return, and gives what that holds then. */
  private float[] overwritten(UnaryOperator<NDArray> call) {
    NDArray a = mx.array(new float[] {0, 1, 2, 3}, Shape.of(2, 2));
    assertThat(call.apply(a)).isSameInstanceAs(a);
    return a.toFloatArray();
  }

  @Test
  void outMayBeAnInputOfAnOperatorThatCannotWorkInPlace() {
    NDArray ones = mx.np().ones(Shape.of(2, 2));

    assertThat(overwritten(a -> mx.np().matmul(a, a, o -> o.out(a))))
        .isEqualTo(new float[] {2, 3, 6, 11});
    assertThat(overwritten(a -> mx.nd().dot(a.asReadOnly(), ones, o -> o.out(a))))
        .isEqualTo(new float[] {1, 1, 5, 5});
    assertThat(overwritten(a -> mx.np().flip(a, o -> o.out(a))))
        .isEqualTo(new float[] {3, 2, 1, 0});
    assertThat(overwritten(a -> mx.np().transpose(a, o -> o.out(a))))
        .isEqualTo(new float[] {0, 2, 1, 3});
    assertThat(overwritten(a -> mx.nd().addN(List.of(ones, ones, ones, ones, a), o -> o.out(a))))
        .isEqualTo(new float[] {4, 5, 6, 7});
    assertThat(
            overwritten(
                a -> mx.invoke("SwapAxis", List.of(a), Map.of("dim2", "1"), List.of(a)).get(0)))
        .isEqualTo(new float[] {0, 2, 1, 3});
  }

  @Test
  void aCompositeWritesIntoOutOnlyIfItFits() {
    NDArray small = mx.array(new float[] {7});

    assertThat(overwritten(a -> mx.np().linalg().inv(a, o -> o.out(a))))
        .isEqualTo(new float[] {-1.5f, 0.5f, 1, 0});
    assertThat(overwritten(a -> mx.np().linalg().matrixTranspose(a, o -> o.out(a))))
        .isEqualTo(new float[] {0, 2, 1, 3});
    assertThrows(
        IllegalArgumentException.class,
        () -> mx.np().linalg().inv(mx.np().eye(2), o -> o.out(small)));
    assertThat(small.item()).isEqualTo(7);
  }

  @Test
  void arithmeticWorksInPlaceOnEitherSide() {
    NDArray row = mx.array(new float[] {10, 20});
    NDArray full = mx.array(new float[] {10, 20, 10, 20}, Shape.of(2, 2));

    for (NDArray other : List.of(row, full)) {
      assertThat(overwritten(a -> mx.np().add(other, a, o -> o.out(a))))
          .isEqualTo(new float[] {10, 21, 12, 23});
      assertThat(overwritten(a -> mx.np().subtract(other, a, o -> o.out(a))))
          .isEqualTo(new float[] {10, 19, 8, 17});
      assertThat(overwritten(a -> mx.np().multiply(a, other, o -> o.out(a))))
          .isEqualTo(new float[] {0, 20, 20, 60});
      assertThat(overwritten(a -> mx.np().divide(a, other, o -> o.out(a))))
          .isEqualTo(new float[] {0, 0.05f, 0.2f, 0.15f});
    }
  }

  @Test
  void aResultWhoseSizeDependsOnTheDataMustFitOut() {
    NDArray many = mx.np().ones(Shape.of(100_000));
    NDArray small = mx.array(new long[] {7}, Shape.of(1, 1));
    long handles = MX.liveHandles();

    IllegalArgumentException e =
        assertThrows(
            IllegalArgumentException.class, () -> mx.npx().nonzero(many, o -> o.out(small)));

    assertThat(e).hasMessageThat().contains("gives [int64 (100000, 1)], but out is [int64 (1, 1)]");
    assertThat(MX.liveHandles()).isEqualTo(handles);
    assertThat(small.item()).isEqualTo(7);
    assertThat(mx.npx().nonzero(mx.array(new float[] {0, 0, 5}), o -> o.out(small)).item())
        .isEqualTo(2);
  }
}
