package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import org.junit.jupiter.api.Test;

final class ExpectTest {
  @Test
  @SuppressWarnings("typedmx")
  void returnsTheArrayOrSaysWhatItIs() {
    try (MX mx = MX.open()) {
      NDArray array = mx.array(new float[6], Shape.of(2, 3));

      assertThat(array.expect("float32[n, n + 1]")).isSameInstanceAs(array);
      assertThat(assertThrows(IllegalArgumentException.class, () -> array.expect("int32[2, 3]")))
          .hasMessageThat()
          .isEqualTo("The array must be int32[2, 3], but is float32[2, 3]");
    }
  }
}
