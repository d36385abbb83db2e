package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.ffi.Adt;
import dev.typedmx.ffi.PackedFunction;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1 has no containers or packed operators")
class PackedFunctionModesTest {
  private final PackedFunction add = PackedFunction.get("_npi.add");

  @Test
  void noGradientIsDroppedSilently() {
    try (MX mx = MX.open()) {
      NDArray w = mx.array(new float[] {3});
      w.attachGrad();
      NDArray held = (NDArray) Adt.of(mx, w).get(0);

      try (MX tape = mx.recording()) {
        assertThrows(IllegalStateException.class, () -> add.call(tape, w, 1, null));
        assertThrows(IllegalStateException.class, () -> add.call(mx, w, 1, null));
        assertThrows(IllegalStateException.class, () -> Adt.of(tape, w));
        assertThat(((NDArray) add.call(tape.paused(), w, 1, null)).item()).isEqualTo(4.0);
        tape.np().multiply(w, (NDArray) add.call(tape, held, 0, null)).backward();
        assertThat(w.grad().item()).isEqualTo(3.0);
        tape.np().multiply(w, held).backward();
        assertThat(w.grad().item()).isEqualTo(3.0);
      }
    }
  }

  @Test
  void aTraceRefusesWhatItWouldMiss() {
    try (MX mx = MX.open()) {
      NDArray x = mx.array(new float[] {1});

      Model model =
          mx.trace(
              Map.of("x", x),
              Map.of(),
              (m, named) -> {
                NDArray traced = named.get("x");
                assertThrows(IllegalStateException.class, () -> add.call(m, traced, 1, null));
                assertThrows(IllegalStateException.class, () -> Adt.of(m, traced));
                return List.of(m.np().add(traced, (long) Adt.of(m, 2).get(0)));
              });

      assertThat(model.predict(mx, Map.of("x", x)).get(0).item()).isEqualTo(3.0);
    }
  }
}
