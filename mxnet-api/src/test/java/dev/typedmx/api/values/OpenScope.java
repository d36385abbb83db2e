package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.Npx;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Gives each test a scope, and ways to judge a result. */
abstract class OpenScope {
  final MX mx = MX.open();
  final Nd nd = mx.nd();
  final Np np = mx.np();
  final Npx npx = mx.npx();

  @AfterEach
  void close() {
    mx.close();
  }

  /** A NaN or an infinity is close only to itself. */
  static void assertClose(NDArray actual, double... expected) {
    assertClose("values", actual, expected);
  }

  static void assertClose(String what, NDArray actual, double... expected) {
    double[] values = actual.toDoubleArray();
    boolean close = values.length == expected.length;
    for (int i = 0; close && i < values.length; i++) {
      close =
          Double.isFinite(expected[i])
              ? Math.abs(values[i] - expected[i]) <= 1e-4 * (1 + Math.abs(expected[i]))
              : Double.compare(values[i], expected[i]) == 0;
    }
    if (!close) {
      assertWithMessage(what).that(Arrays.toString(values)).isEqualTo(Arrays.toString(expected));
    }
  }

  static void assertRefused(String words, Executable call) {
    assertThat(assertThrows(IllegalArgumentException.class, call)).hasMessageThat().contains(words);
  }
}
