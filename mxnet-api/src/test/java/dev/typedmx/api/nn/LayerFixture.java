package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Gives each test a seeded scope, and ways to judge a result. */
abstract class LayerFixture {
  final MX mx = MX.open();
  final Nn nn = mx.nn();
  private final Random random = new Random(0);

  LayerFixture() {
    mx.seed(0);
  }

  @AfterEach
  void closeScope() {
    mx.close();
  }

  NDArray noise(long... extents) {
    Shape shape = Shape.of(extents);
    return mx.array(random.doubles(shape.size(), -1, 1).toArray(), shape, DType.FLOAT32);
  }

  /** Records a pass, and leaves the gradients of the sum of its squares. */
  void learn(Layer layer, NDArray x) {
    try (MX tape = mx.recording()) {
      tape.np().square(layer.forward(tape, x)).backward();
    }
  }

  static NDArray at(Map<String, NDArray> arrays, String name) {
    return requireNonNull(arrays.get(name), name);
  }

  /** The present values, for comparing with later ones. */
  static Map<String, String> values(Layer layer) {
    Map<String, String> values = new TreeMap<>();
    layer.parameters().forEach((name, a) -> values.put(name, Arrays.toString(a.toDoubleArray())));
    return values;
  }

  static void assertClose(String what, NDArray actual, NDArray expected) {
    assertWithMessage(what).that(actual.shape()).isEqualTo(expected.shape());
    assertClose(what, actual, expected.toDoubleArray());
  }

  static void assertClose(String what, NDArray actual, double... expected) {
    double[] values = actual.toDoubleArray();
    assertWithMessage(what).that(values).hasLength(expected.length);
    double scale = Arrays.stream(expected).map(Math::abs).max().orElse(0);
    for (int i = 0; i < values.length; i++) {
      assertWithMessage("%s[%s]", what, i)
          .that(values[i])
          .isWithin(2e-4 * (0.1 + scale))
          .of(expected[i]);
    }
  }

  static void assertRefused(String words, Executable call) {
    assertThat(assertThrows(IllegalArgumentException.class, call)).hasMessageThat().contains(words);
  }
}
