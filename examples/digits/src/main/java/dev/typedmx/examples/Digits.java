package dev.typedmx.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** The 8 by 8 digits that come with this example. */
final class Digits {
  private static final int PIXELS = 64;

  private Digits() {}

  /** Each item is an image of shape (1, 8, 8), from 0 to 1, and its label. */
  static Dataset<Pair> load(MX mx) throws IOException {
    int[] cells;
    try (InputStream in = requireNonNull(Digits.class.getResourceAsStream("digits.csv"))) {
      String text = new String(in.readAllBytes(), UTF_8);
      cells = Pattern.compile("[,\\s]+").splitAsStream(text).mapToInt(Integer::parseInt).toArray();
    }
    NDArray table =
        mx.array(cells, Shape.of(cells.length / (PIXELS + 1), PIXELS + 1), DType.FLOAT32);
    NDArray pixels = mx.np().divide(mx.get(table, Index.all(), Index.range(0, PIXELS)), 16.0);
    NDArray images = mx.np().reshape(pixels, Shape.of(-1, 1, 8, 8));
    NDArray labels = mx.np().cast(mx.get(table, Index.all(), Index.at(-1)), DType.INT64);
    return Dataset.zip(
        mx.datasets().ndArray(images).build(), mx.datasets().ndArray(labels).build());
  }
}
