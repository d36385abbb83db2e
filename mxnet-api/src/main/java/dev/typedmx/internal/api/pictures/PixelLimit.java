package dev.typedmx.internal.api.pictures;

import java.io.IOException;

/** Refuses a picture by the size that it declares, since a small file can stand for gigabytes. */
final class PixelLimit {
  private static final String PROPERTY = "mxnet.maxPixels";
  private static final long DEFAULT = 1L << 28;

  private PixelLimit() {}

  static void check(long width, long height) throws IOException {
    long limit = limit();
    if (width * height > limit) {
      throw new IOException(
          "the image has %s x %s pixels, and the limit is %s. To raise it, set -D%s=%s"
              .formatted(width, height, limit, PROPERTY, width * height));
    }
  }

  private static long limit() {
    String text = System.getProperty(PROPERTY, "").strip();
    if (!text.matches("|[1-9]\\d{0,17}")) {
      throw new IllegalArgumentException(PROPERTY + " must be a number of pixels, not " + text);
    }
    return text.isEmpty() ? DEFAULT : Long.parseLong(text);
  }
}
