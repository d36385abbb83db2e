package dev.typedmx.api.numpy;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.numpy.RecordedCall.Outcome;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Compares what a method returned with what NumPy did. */
final class Results {
  private Results() {}

  static void assertMatches(JsonElement expected, Object actual, Outcome outcome)
      throws ReflectiveOperationException {
    if (expected.isJsonPrimitive()) {
      if (expected.getAsJsonPrimitive().isBoolean()) {
        assertEquals(expected.getAsBoolean(), actual);
      } else {
        ArrayText array = ArrayText.parse(expected.getAsString());
        assertArray(array, assertInstanceOf(NDArray.class, actual), outcome);
      }
      return;
    }
    List<JsonElement> parts;
    if (expected.isJsonObject()) {
      assertEquals(
          List.copyOf(expected.getAsJsonObject().keySet()),
          Stream.of(actual.getClass().getRecordComponents())
              .map(RecordComponent::getName)
              .toList());
      parts = List.copyOf(expected.getAsJsonObject().asMap().values());
    } else {
      parts = expected.getAsJsonArray().asList();
    }
    List<?> actualParts = partsOf(actual);
    assertEquals(parts.size(), actualParts.size(), "the number of results");
    for (int i = 0; i < parts.size(); i++) {
      assertMatches(parts.get(i), actualParts.get(i), outcome);
    }
  }

  /** Reads every array, since the library reports some errors only then. */
  static void await(Object result) throws ReflectiveOperationException {
    if (result instanceof NDArray array) {
      array.copyTo(new double[(int) array.shape().size()]);
    } else if (!(result instanceof Boolean)) {
      for (Object part : partsOf(result)) {
        await(part);
      }
    }
  }

  /** The arrays in a value, however they are grouped. */
  static List<NDArray> arrays(Object value) {
    try {
      return value instanceof List || value instanceof Record
          ? partsOf(value).stream().flatMap(part -> arrays(part).stream()).toList()
          : value instanceof NDArray array ? List.of(array) : List.of();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(value + " is not public", e);
    }
  }

  private static List<?> partsOf(Object result) throws ReflectiveOperationException {
    if (!(result instanceof Record)) {
      return assertInstanceOf(List.class, result);
    }
    List<Object> parts = new ArrayList<>();
    for (RecordComponent part : result.getClass().getRecordComponents()) {
      parts.add(part.getAccessor().invoke(result));
    }
    return parts;
  }

  static void assertArray(ArrayText expected, NDArray actual, Outcome outcome) {
    assertEquals(expected.shape(), actual.shape(), "shape");
    assertEquals(expected.dtype(), actual.dtype(), "dtype");
    if (!expected.dtype().isFloatingPoint()) {
      assertArrayEquals(expected.integers(), integers(actual), actual::toString);
      return;
    }
    double[] wanted = expected.reals();
    double[] got = actual.toDoubleArray();
    // The error of a sum or a factorization grows with its largest term.
    double scale = Arrays.stream(wanted).filter(Double::isFinite).map(Math::abs).max().orElse(0);
    double tolerance =
        switch (expected.dtype()) {
          case FLOAT64 -> 1e-11;
          case FLOAT32 -> 1e-5;
          default -> 4e-3;
        };
    for (int i = 0; i < wanted.length; i++) {
      double a = outcome == Outcome.MAGNITUDE ? Math.abs(wanted[i]) : wanted[i];
      double b = outcome == Outcome.MAGNITUDE ? Math.abs(got[i]) : got[i];
      double floor =
          outcome == Outcome.RELATIVE ? leastNormal(expected.dtype()) : Math.max(scale, 1) / 10;
      double allowed = tolerance * (Math.abs(a) + floor);
      boolean near = outcome != Outcome.EXACT && Double.isFinite(a) && Math.abs(a - b) <= allowed;
      assertTrue(
          Double.compare(a, b) == 0 || near,
          () ->
              "expected %s but was %s, in %s for %s"
                  .formatted(a, b, Arrays.toString(got), expected.elements()));
    }
  }

  private static double leastNormal(DType dtype) {
    return dtype == DType.FLOAT64
        ? Double.MIN_NORMAL
        : dtype == DType.FLOAT32 ? Float.MIN_NORMAL : 0x1p-14;
  }

  private static long[] integers(NDArray array) {
    if (array.dtype() != DType.UINT64) {
      return array.toLongArray();
    }
    long[] bits = new long[(int) array.shape().size()];
    ByteBuffer.wrap(array.toRawBytes()).order(ByteOrder.nativeOrder()).asLongBuffer().get(bits);
    return bits;
  }
}
