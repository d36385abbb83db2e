package dev.typedmx;

import dev.typedmx.internal.memory.SparseParts;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.RealPrinter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.LongStream;

/** Lays an array out as NumPy's {@code str} does with its default options. */
final class ArrayPrinter {
  private static final int THRESHOLD = 1000;
  private static final int EDGE = 3;
  private static final int LINE_WIDTH = 75;
  private static final long GAP = -1;

  // For each axis the indices to show, with GAP where some are left out.
  private final long[][] shown;
  private final Shape shape;

  private ArrayPrinter(Shape shape) {
    this.shape = shape;
    this.shown = new long[shape.ndim()][];
    for (int axis = 0; axis < shown.length; axis++) {
      long n = shape.get(axis);
      shown[axis] =
          shape.size() > THRESHOLD && n > 2 * EDGE
              ? new long[] {0, 1, 2, GAP, n - 3, n - 2, n - 1}
              : LongStream.range(0, n).toArray();
    }
  }

  static String print(NDArray array) {
    Shape shape = array.shape();
    array.handle().await();
    if (shape.size() == 0) {
      return "[]";
    }
    ArrayPrinter printer = new ArrayPrinter(shape);
    long[] positions = printer.positions();
    DType dtype = array.dtype();
    List<String> words;
    if (array.storageType() == StorageType.DENSE) {
      words = array.read(elements -> words(elements, positions, dtype, shape.ndim() == 0));
    } else {
      try (SparseParts parts = array.sparseParts()) {
        long[] stored = LongStream.of(positions).map(parts::find).toArray();
        words = parts.values().read(elements -> words(elements, stored, dtype, false));
      }
    }
    return shape.ndim() == 0 ? words.get(0) : printer.block(0, words.iterator());
  }

  private long[] positions() {
    long[] positions = {0};
    for (int axis = 0; axis < shown.length; axis++) {
      long extent = shape.get(axis);
      long[] indices = shown[axis];
      positions =
          LongStream.of(positions)
              .flatMap(at -> LongStream.of(indices).filter(i -> i != GAP).map(i -> at * extent + i))
              .toArray();
    }
    return positions;
  }

  /** Formats elements to one width. A negative position is a zero that is not stored. */
  private static List<String> words(
      Elements elements, long[] positions, DType dtype, boolean scalar) {
    if (dtype.isFloatingPoint()) {
      double[] values =
          LongStream.of(positions).mapToDouble(at -> at < 0 ? 0 : elements.getDouble(at)).toArray();
      RealPrinter reals = new RealPrinter(dtype);
      return scalar ? List.of(reals.scalar(values[0])) : reals.column(values);
    }
    List<String> words = new ArrayList<>();
    for (long at : positions) {
      long bits = at < 0 ? 0 : elements.integerBits(at);
      words.add(
          switch (dtype) {
            case BOOL -> bits == 0 ? "False" : scalar ? "True" : " True";
            case UINT64 -> Long.toUnsignedString(bits);
            default -> Long.toString(bits);
          });
    }
    return RealPrinter.alignRight(words);
  }

  private String block(int axis, Iterator<String> words) {
    String indent = " ".repeat(axis + 1);
    if (axis < shown.length - 1) {
      StringJoiner rows = new StringJoiner("\n".repeat(shown.length - axis - 1) + indent, "[", "]");
      for (long index : shown[axis]) {
        rows.add(index == GAP ? "..." : block(axis + 1, words));
      }
      return rows.toString();
    }
    StringBuilder text = new StringBuilder();
    StringBuilder line = new StringBuilder(indent);
    for (long index : shown[axis]) {
      String word = index == GAP ? "..." : words.next();
      // Every line leaves room for all the closing brackets.
      if (line.length() > indent.length()
          && line.length() + word.length() > LINE_WIDTH - shown.length) {
        text.append(line.toString().stripTrailing()).append('\n');
        line = new StringBuilder(indent);
      }
      line.append(word).append(' ');
    }
    text.append(line);
    return "[" + text.substring(indent.length(), text.length() - 1) + "]";
  }
}
