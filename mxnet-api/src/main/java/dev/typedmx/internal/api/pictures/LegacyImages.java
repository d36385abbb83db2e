package dev.typedmx.internal.api.pictures;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.spi.LegacyCall;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the legacy image decoder, which takes its scalars as unsigned and its samples as bytes. */
public final class LegacyImages {
  // The length travels as a float.
  private static final int MAX_BYTES = 1 << 24;
  private static final int PNG_DEPTH = 24;

  private LegacyImages() {}

  public static NDArray decode(LegacyCall call) {
    byte[] image = call.bytes("str_img");
    int channels = (int) call.number("c");
    require(List.of(1, 3, 4).contains(channels), call, "1, 3 or 4 channels, not " + channels);
    checkImage(call, image, channels);
    checkCrop(call);
    checkArrays(call, call.input(0), call.out().isEmpty() ? null : call.out().get(0));
    if (call.input(0) == null) {
      call.omit(0);
    }
    call.putLong("size", image.length);
    try {
      return call.one();
    } catch (MXNetException e) {
      throw explain(call, e, channels);
    }
  }

  private static void checkImage(LegacyCall call, byte[] image, int channels) {
    require(image.length <= MAX_BYTES, call, "an image of at most 16 MiB. Use mx.decodeImage.");
    try {
      ImageCheck.run(image);
    } catch (IOException e) {
      throw new IllegalArgumentException(call + ": " + e.getMessage(), e);
    }
    String start = new String(image, 0, 4, ISO_8859_1);
    boolean byteSamples =
        ImageCheck.isJpeg(image)
            || start.startsWith("BM")
            || start.equals("RIFF")
            || (start.endsWith("PNG") && image.length > PNG_DEPTH && image[PNG_DEPTH] <= 8);
    // Only for gray does the library have deeper samples converted.
    require(
        byteSamples || channels == 1,
        call,
        "JPEG, BMP, WebP, or PNG of up to 8 bits. For other images, use mx.decodeImage.");
  }

  private static void checkCrop(LegacyCall call) {
    long x0 = (long) call.number("x0");
    long y0 = (long) call.number("y0");
    long x1 = (long) call.number("x1");
    long y1 = (long) call.number("y1");
    require(
        (x0 | y0 | x1 | y1) == 0 || (0 <= x0 && x0 < x1 && 0 <= y0 && y0 < y1),
        call,
        "0 <= x0 < x1 and 0 <= y0 < y1, or all four at 0, but (x0, y0, x1, y1) is (%s, %s, %s, %s)"
            .formatted(x0, y0, x1, y1));
  }

  private static void checkArrays(LegacyCall call, @Nullable NDArray mean, @Nullable NDArray out) {
    long images = 1;
    if (out != null) {
      int ndim = out.shape().ndim();
      require(ndim == 3 || ndim == 4, call, "3 or 4 axes in out, which is " + out.shape());
      images = ndim == 4 ? out.shape().get(0) : 1;
    }
    long index = (long) call.number("index");
    require(0 <= index && index < images, call, "an index in [0, " + images + "), not " + index);
    if (mean != null) {
      require(mean.shape().ndim() == 3, call, "3 axes in mean, which is " + mean.shape());
      require(out == null || out.dtype() == mean.dtype(), call, "one dtype for mean and out");
    }
  }

  /** What depends on the image's size is known only once the library has decoded it. */
  private static RuntimeException explain(LegacyCall call, MXNetException e, int channels) {
    String text = String.valueOf(e.getMessage());
    String need;
    if (text.contains("Failed to decode") || text.contains("OpenCV(")) {
      need = "an image, and these bytes are garbled or of no format that MXNet knows";
    } else if (text.contains("res.channels()")) {
      need = "an image that has " + channels + " channels, and this has fewer";
    } else if (text.contains("res.cols")) {
      need = "x1 and y1 to lie within the image";
    } else if (text.contains("buff.shape()")) {
      need = "mean and out to have the channels, height and width of the cropped image";
    } else {
      return e;
    }
    return new IllegalArgumentException(call + " needs " + need, e);
  }

  private static void require(boolean holds, LegacyCall call, String need) {
    if (!holds) {
      throw new IllegalArgumentException(call + " needs " + need);
    }
  }
}
