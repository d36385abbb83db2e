package dev.typedmx.examples.serving;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_UNSUPPORTED_TYPE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads a request's image, within limits on its bytes and on its pixels. */
final class Upload {
  static final int MAX_BYTES = 4 << 20;
  static final int MAX_SIDE = 4096;

  private static final Set<String> FORMATS = Set.of("png", "jpeg");

  private Upload() {}

  /** The body, which starts as a PNG or a JPEG of bearable size. */
  static byte[] read(InputStream body) throws IOException, Refusal {
    byte[] image = body.readNBytes(MAX_BYTES + 1);
    if (image.length > MAX_BYTES) {
      throw new Refusal(HTTP_ENTITY_TOO_LARGE, "The body is over " + (MAX_BYTES >> 20) + " MiB.");
    }
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(image))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      ImageReader reader = readers.hasNext() ? readers.next() : null;
      if (reader == null || !FORMATS.contains(reader.getFormatName().toLowerCase(Locale.ROOT))) {
        throw new Refusal(HTTP_UNSUPPORTED_TYPE, "The body must be a PNG or JPEG file's bytes.");
      }
      checkHeader(reader, in);
    }
    return image;
  }

  /** A small file can hold a gigabyte of pixels, so the size is read before they are. */
  private static void checkHeader(ImageReader reader, ImageInputStream in) throws Refusal {
    try {
      reader.setInput(in, true, true);
      if (Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_SIDE) {
        throw new Refusal(
            HTTP_ENTITY_TOO_LARGE, "A side of the image is over " + MAX_SIDE + " pixels.");
      }
    } catch (IOException | RuntimeException e) {
      throw new Refusal(HTTP_BAD_REQUEST, "The image cannot be decoded: " + e.getMessage());
    } finally {
      reader.dispose();
    }
  }
}
