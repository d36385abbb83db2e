package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.Item;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Gives each test a scope, and checks that closing it leaves no handle behind. */
abstract class ScopedTest {
  private final long handles = MX.liveHandles();
  final MX mx = MX.open();

  @AfterEach
  void leavesNoHandle() {
    mx.close();
    // The collector may meanwhile free what other tests have left to it.
    assertThat(MX.liveHandles()).isAtMost(handles);
  }

  /** The int32 numbers from 0, in a shape. */
  NDArray counting(long... extents) {
    Shape shape = Shape.of(extents);
    return mx.array(IntStream.range(0, (int) shape.size()).toArray(), shape);
  }

  /** One pass, as the values of each batch's arrays: {@code [1, 2] [0] | [3, 4] [1]}. */
  static String pass(Iterable<? extends Item> batches) {
    StringJoiner text = new StringJoiner(" | ");
    for (Item batch : batches) {
      text.add(
          batch.arrays().stream()
              .map(array -> Arrays.toString(array.toDoubleArray()).replaceAll("\\.0\\b", ""))
              .collect(joining(" ")));
    }
    return text.toString();
  }

  static void assertFails(Class<? extends Throwable> type, Executable call, String... parts) {
    String message = assertThrows(type, call).getMessage();
    for (String part : parts) {
      assertThat(message).contains(part);
    }
  }
}
