package dev.typedmx.internal.api.pictures;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;

/** Finds the faults that decoders may answer with wrong pixels, not with an error. */
final class ImageCheck {
  private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
  private static final int END_OF_IMAGE = 0xD9;
  private static final int BIG_TIFF = 43;
  private static final int TIFF_COMPRESSION = 259;
  private static final int TIFF_COLORS = 262;
  private static final int TIFF_SUBSAMPLING = 530;
  // MXNet looks this far into a file without asking for its length.
  private static final int SHORTEST = 11;

  private final ByteBuffer image;

  private ImageCheck(byte[] image) {
    this.image = ByteBuffer.wrap(image);
  }

  static boolean isJpeg(byte[] image) {
    return image.length > 2 && ByteBuffer.wrap(image).getShort() == (short) 0xFFD8;
  }

  private static boolean isPng(byte[] image) {
    return image.length > 4 && ByteBuffer.wrap(image).getInt() == (int) (PNG_SIGNATURE >>> 32);
  }

  /** Throws if the image is cut, or its structure is garbled. */
  static void run(byte[] image) throws IOException {
    ImageCheck check = new ImageCheck(image);
    if (image.length < SHORTEST) {
      throw new IOException(image.length + " bytes are too few for an image");
    } else if (isJpeg(image)) {
      check.jpeg();
    } else if (isPng(image)) {
      check.png();
    } else if (image[0] == image[1] && (image[0] == 'I' || image[0] == 'M')) {
      check.tiff();
    }
  }

  /** Segments are stepped over, since one may hold a thumbnail with an end of its own. */
  private void jpeg() throws IOException {
    int at = 2;
    while ((at = nextMarker(image.array(), at)) + 1 < image.limit()) {
      int marker = image.get(at + 1) & 0xFF;
      if (marker == END_OF_IMAGE) {
        return;
      }
      boolean hasLength = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD8);
      at += hasLength && at + 3 < image.limit() ? 2 + image.getChar(at + 2) : 1;
    }
    throw fault(image.limit(), "the JPEG is cut short");
  }

  // Nearly all of a photo's bytes pass through this loop.
  private static int nextMarker(byte[] bytes, int from) {
    int at = from;
    while (at < bytes.length && bytes[at] != -1) {
      at++;
    }
    return at;
  }

  private void png() throws IOException {
    if (image.getLong(0) != PNG_SIGNATURE) {
      throw fault(0, "the PNG is garbled");
    }
    boolean hasPixels = false;
    boolean lacksPalette = false;
    for (int at = 8; ; ) {
      int length = at > image.limit() - 12 ? -1 : image.getInt(at);
      if (length < 0 || length > image.limit() - at - 12) {
        throw fault(at, "the PNG is cut short");
      }
      String type = new String(image.array(), at + 4, 4, StandardCharsets.ISO_8859_1);
      CRC32 sum = new CRC32();
      sum.update(image.array(), at + 4, 4 + length);
      boolean sound =
          switch (type) {
            case "IHDR" -> at == 8 && length == 13 && isHeader(at + 8);
            case "PLTE" -> at > 8 && length > 0 && length <= 768 && length % 3 == 0;
            case "IDAT" -> at > 8 && !lacksPalette;
            case "IEND" -> hasPixels;
            default -> at > 8 && type.matches("[a-z][a-zA-Z]{3}");
          };
      if (!sound || (int) sum.getValue() != image.getInt(at + 8 + length)) {
        throw fault(at, "the PNG is garbled");
      }
      if (at == 8) {
        PixelLimit.check(image.getInt(at + 8), image.getInt(at + 12));
      }
      if (type.equals("IEND")) {
        return;
      }
      lacksPalette = at == 8 ? image.get(at + 17) == 3 : lacksPalette && !type.equals("PLTE");
      hasPixels |= type.equals("IDAT");
      at += 12 + length;
    }
  }

  /** libvips converts YCbCr that is subsampled or in JPEG, and would take any other for RGB. */
  private void tiff() throws IOException {
    image.order(image.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    boolean big = image.getShort(2) == BIG_TIFF && image.limit() >= 16;
    long directory = big ? image.getLong(8) : image.getInt(4);
    int size = big ? 20 : 12;
    if (directory < 0 || directory > image.limit() - size) {
      return;
    }
    long count = big ? image.getLong((int) directory) : image.getChar((int) directory);
    Map<Integer, Integer> values = new HashMap<>();
    for (int at = (int) directory + (big ? 8 : 2);
        count > 0 && at <= image.limit() - size;
        count--) {
      values.put((int) image.getChar(at), (int) image.getChar(at + (big ? 12 : 8)));
      at += size;
    }
    if (values.getOrDefault(TIFF_COLORS, 0) == 6
        && values.getOrDefault(TIFF_SUBSAMPLING, 2) == 1
        && values.getOrDefault(TIFF_COMPRESSION, 1) != 7) {
      throw new IOException("the TIFF is in YCbCr, and not compressed as JPEG. Convert it to RGB");
    }
  }

  private boolean isHeader(int at) {
    long width = image.getInt(at);
    long height = image.getInt(at + 4);
    int depth = image.get(at + 8);
    boolean knownDepth =
        switch (image.get(at + 9)) {
          case 0 -> depth <= 16;
          case 3 -> depth <= 8;
          case 2, 4, 6 -> depth == 8 || depth == 16;
          default -> false;
        };
    return Math.min(width, height) > 0
        && knownDepth
        && Integer.bitCount(depth) == 1
        && image.getShort(at + 10) == 0
        && (image.get(at + 12) & ~1) == 0;
  }

  private IOException fault(int at, String problem) {
    return new IOException(problem + ", at byte " + at + " of the image");
  }
}
