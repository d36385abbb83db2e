package dev.typedmx.examples.serving;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_UNSUPPORTED_TYPE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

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

/** Reads a request's image or array, within limits on its bytes and on its pixels. */
final class Upload {
  static final int MAX_BYTES = 4 << 20;
  // About a thousand digits. The layers need some hundred times the bytes of their input.
  static final int MAX_ARRAY_BYTES = 256 << 10;
  static final int MAX_SIDE = 4096;

  private static final Set<String> FORMATS = Set.of("png", "jpeg");

  private Upload() {}

  /** The body, which starts as a PNG or a JPEG of bearable size. */
  static byte[] image(InputStream body) throws IOException, Refusal {
    byte[] image = read(body, MAX_BYTES, (MAX_BYTES >> 20) + " MiB");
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

  /** The body, which starts as an npy file. Unlike an npz, that cannot outgrow its bytes. */
  static byte[] array(InputStream body) throws IOException, Refusal {
    byte[] array = read(body, MAX_ARRAY_BYTES, (MAX_ARRAY_BYTES >> 10) + " KiB");
    if (!new String(array, ISO_8859_1).startsWith("\223NUMPY")) {
      throw new Refusal(HTTP_UNSUPPORTED_TYPE, "The body must be an npy file's bytes.");
    }
    return array;
  }

  private static byte[] read(InputStream body, int most, String limit) throws IOException, Refusal {
    byte[] bytes = body.readNBytes(most + 1);
    if (bytes.length > most) {
      throw new Refusal(HTTP_ENTITY_TOO_LARGE, "The body is over " + limit + ".");
    }
    return bytes;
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
