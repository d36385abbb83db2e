package dev.typedmx.api.numpy;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Replays what {@code src/test/numpy/indexing.py} recorded, which also explains the lines. */
final class IndexExpressionsTest {
  @TestFactory
  Stream<DynamicTest> getAndSetDoWhatNumpysBracketsDo() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/indexing/expressions.txt")).stream()
        .map(line -> dynamicTest(line, () -> check(line.split("\\|", -1))));
  }

  private static void check(String[] fields) {
    try (MX mx = MX.open()) {
      Shape shape = shape(fields[0]);
      long[] elements = LongStream.range(0, shape.size()).toArray();
      NDArray a = mx.array(elements, shape);
      Index[] indices = split(fields[1], ";").map(text -> index(mx, text)).toArray(Index[]::new);
      if (fields.length == 3) {
        Class<? extends RuntimeException> error =
            fields[2].equals("bounds")
                ? IndexOutOfBoundsException.class
                : IllegalArgumentException.class;
        assertThrows(error, () -> mx.get(a, indices));
        assertThrows(error, () -> mx.set(a, -1, indices));
      } else {
        ArrayText expected = ArrayText.parse(fields[2]);
        NDArray chosen = mx.get(a, indices);
        assertEquals(expected.shape(), chosen.shape());
        assertArrayEquals(expected.integers(), chosen.toLongArray());

        Shape valueShape = shape(fields[3]);
        NDArray value =
            mx.array(LongStream.range(0, valueShape.size()).map(i -> -1 - i).toArray(), valueShape);
        if (fields[4].equals("illegal")) {
          assertThrows(IllegalArgumentException.class, () -> mx.set(a, value, indices));
        } else {
          mx.set(a, value, indices);
          split(fields[4], " ")
              .map(change -> change.split("=", -1))
              .forEach(change -> elements[Integer.parseInt(change[0])] = Long.parseLong(change[1]));
        }
      }
      assertArrayEquals(elements, a.toLongArray());
    }
  }

  private static Index index(MX mx, String text) {
    if (ArrayText.describesArray(text)) {
      NDArray array = ArrayText.parse(text).toArray(mx);
      return array.dtype() == DType.BOOL ? Index.mask(array) : Index.array(array);
    }
    if (text.contains(":")) {
      String[] parts = text.split(":", -1);
      Index.Range range = range(parts[0], parts[1]);
      return parts[2].isEmpty() ? range : range.step(Long.parseLong(parts[2]));
    }
    return switch (text) {
      case "None" -> Index.newAxis();
      case "Ellipsis" -> Index.ellipsis();
      default -> Index.at(Long.parseLong(text));
    };
  }

  private static Index.Range range(String start, String stop) {
    if (start.isEmpty()) {
      return stop.isEmpty() ? Index.all() : Index.to(Long.parseLong(stop));
    }
    return stop.isEmpty()
        ? Index.from(Long.parseLong(start))
        : Index.range(Long.parseLong(start), Long.parseLong(stop));
  }

  private static Shape shape(String text) {
    return Shape.of(split(text, "[(,)]").mapToLong(Long::parseLong).toArray());
  }

  private static Stream<String> split(String text, String separator) {
    return Pattern.compile(separator).splitAsStream(text).filter(part -> !part.isEmpty());
  }
}
