package dev.typedmx.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** An array as the records write it: {@code int32(2,2) 1 2 3 4}. */
record ArrayText(DType dtype, Shape shape, List<String> elements) {
  private static final Pattern FORM = Pattern.compile("[a-z]+\\d*\\([\\d,]*\\).*");

  static boolean describesArray(String text) {
    return FORM.matcher(text).matches();
  }

  static ArrayText parse(String text) {
    int open = text.indexOf('(');
    int close = text.indexOf(')');
    List<String> extents = words(text.substring(open + 1, close));
    return new ArrayText(
        DType.valueOf(text.substring(0, open).toUpperCase(Locale.ROOT)),
        Shape.of(extents.stream().mapToLong(Long::parseLong).toArray()),
        words(text.substring(close + 1)));
  }

  private static List<String> words(String text) {
    return Pattern.compile("[ ,]").splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }

  ArrayText as(DType other) {
    return new ArrayText(other, shape, elements);
  }

  double[] reals() {
    return elements.stream()
        .mapToDouble(
            text -> dtype == DType.FLOAT64 ? Double.parseDouble(text) : Float.parseFloat(text))
        .toArray();
  }

  long[] integers() {
    return elements.stream().mapToLong(text -> new BigInteger(text).longValue()).toArray();
  }

  NDArray toArray(MX mx) {
    if (dtype == DType.UINT64) {
      ByteBuffer bytes = ByteBuffer.allocate(8 * elements.size()).order(ByteOrder.nativeOrder());
      bytes.asLongBuffer().put(integers());
      return mx.fromRawBytes(bytes, shape, dtype);
    }
    return dtype.isFloatingPoint()
        ? mx.array(reals(), shape, dtype)
        : mx.array(integers(), shape, dtype);
  }
}
