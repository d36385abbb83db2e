package dev.typedmx.spi;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.TestScope;
import dev.typedmx.internal.value.Real;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Sends numbers through the library's parsers, and reads back what they made of them. */
class NumbersTest {
  @Property(seed = "1", tries = 100)
  void ordinaryDoublesArriveExactly(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 20; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
      assertThat(viaDouble(value)).isEqualTo(value);
      assertThat(viaOptionalDouble(value)).isEqualTo(value);
      assertThat(viaCLibrary(value)).isEqualTo(value);
    }
  }

  @Property(seed = "2", tries = 100)
  void anyBitsArriveExactlyOrAreRefused(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 20; i++) {
      double value = Double.longBitsToDouble(random.nextLong());
      if (Real.ofDouble(value) != null) {
        assertThat(viaDouble(value)).isEqualTo(value);
      } else {
        assertThrows(IllegalArgumentException.class, () -> viaDouble(value));
      }
      float single = Float.intBitsToFloat(random.nextInt());
      if (!Float.isNaN(single)) {
        assertThat(viaFloat(single)).isEqualTo(single);
      }
    }
  }

  @Test
  void extremesArriveExactly() {
    for (double value :
        new double[] {
          0,
          0.1,
          0.7,
          1e22,
          Math.nextUp(1e22),
          0x1p63,
          Double.MAX_VALUE,
          Double.MIN_VALUE,
          Double.MIN_NORMAL,
          Float.MAX_VALUE,
          Double.POSITIVE_INFINITY,
          Double.NaN
        }) {
      assertThat(viaDouble(value)).isEqualTo(value);
      assertThat(viaDouble(-value)).isEqualTo(-value);
    }
    for (float value :
        new float[] {
          0.1f,
          Float.MAX_VALUE,
          -Float.MAX_VALUE,
          Float.MIN_VALUE,
          Float.MIN_NORMAL,
          Float.POSITIVE_INFINITY
        }) {
      assertThat(viaFloat(value)).isEqualTo(value);
    }
  }

  @Test
  void infinityArrivesAfterARangeError() {
    try (TestScope mx = new TestScope()) {
      NDArray a = mx.floats(1);
      assertThrows(
          MXNetException.class,
          () -> mx.invoke("_plus_scalar", List.of(a), Map.of("scalar", "1e999")));
      assertThat(mx.invoke("_plus_scalar", List.of(a), Map.of("scalar", "Infinity")).get(0).item())
          .isPositiveInfinity();
    }
  }

  @Test
  void aDecimalCommaChangesNothing() {
    Locale original = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      assertThat(viaDouble(0.7)).isEqualTo(0.7);
      assertThat(viaOptionalDouble(1.0 / 3)).isEqualTo(1.0 / 3);
    } finally {
      Locale.setDefault(original);
    }
  }

  private static double viaDouble(double value) {
    return result(
        "_mul_scalar",
        1,
        (mx, call) -> {
          call.putDouble("scalar", value);
          call.putBoolean("is_int", false);
        });
  }

  private static float viaFloat(float value) {
    return (float)
        result(
            "clip",
            Double.NEGATIVE_INFINITY,
            (mx, call) -> {
              call.putFloat("a_min", value);
              call.putFloat("a_max", Double.POSITIVE_INFINITY);
            });
  }

  private static double viaOptionalDouble(double value) {
    return result(
        "_npi_nan_to_num",
        Double.POSITIVE_INFINITY,
        (mx, call) -> call.putOptionalDouble("posinf", value));
  }

  /** This operator reads its value with std::stod. */
  private static double viaCLibrary(double value) {
    return result(
        "_npi_boolean_mask_assign_scalar",
        0,
        (mx, call) -> {
          NDArray target = mx.array(new double[1]);
          call.input(0, "data", target);
          call.input(1, "mask", mx.array(new boolean[] {true}));
          call.putDouble("value", value);
          call.putLong("start_axis", 0);
          call.out(target);
        });
  }

  private static double result(
      String op, double input, java.util.function.BiConsumer<TestScope, Call> filler) {
    try (TestScope mx = new TestScope()) {
      Call call = Call.of(mx, Operator.named(op).inPlace());
      call.input(0, "data", mx.array(new double[] {input}));
      filler.accept(mx, call);
      return call.one().item();
    }
  }
}
