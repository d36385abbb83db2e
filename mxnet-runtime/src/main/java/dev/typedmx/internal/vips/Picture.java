package dev.typedmx.internal.vips;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The first picture of a file, for one thread to read once. Opening it reads only its header. The
 * message of an {@link IOException} is a sentence without the file's name.
 */
public final class Picture implements AutoCloseable {
  /** What the leading bands of a pixel mean. One that follows is alpha. */
  public enum Colors {
    GRAY,
    RGB,
    CMYK
  }

  /** A pixel is {@code bands} samples, each of one byte or two in the machine's order. */
  public record Pixel(Colors colors, int bands, int sampleBytes) {}

  /** By libvips' names for its readers. The others, such as that of SVG, are never run. */
  private static final Map<String, String> FORMATS =
      Map.of(
          "VipsForeignLoadPngBuffer", "PNG",
          "VipsForeignLoadNsgifBuffer", "GIF",
          "VipsForeignLoadWebpBuffer", "WebP",
          "VipsForeignLoadTiffBuffer", "TIFF");

  /** By VipsInterpretation. */
  private static final Map<Integer, Colors> COLORS =
      Map.of(
          1,
          Colors.GRAY,
          26,
          Colors.GRAY,
          17,
          Colors.RGB,
          22,
          Colors.RGB,
          25,
          Colors.RGB,
          15,
          Colors.CMYK);

  /** By VipsBandFormat. */
  private static final Map<Integer, Integer> SAMPLE_BYTES = Map.of(0, 1, 2, 2);

  private static final int JPEG_START = 0xFFD8;
  private static final int SEQUENTIAL = 1;
  private static final int FAIL_ON_ERROR = 2;
  // A strip stays in the processor's cache.
  private static final int STRIP_PIXELS = 1 << 15;
  // libvips keeps each row of a strip apart, and searches them all for each new one.
  private static final int STRIP_ROWS = 16;

  private static @Nullable Libvips loaded;

  private final Libvips vips = library();
  private final Deque<Pointer> objects = new ArrayDeque<>();
  private final Memory bytes;
  private final String format;
  private Pointer image;

  /** Reads the header of a file's content, which is not empty. */
  public Picture(byte[] file) throws IOException {
    bytes = new Memory(file.length);
    bytes.write(0, file, 0, file.length);
    try {
      vips.vips_error_clear();
      // Asking libvips takes a thirtieth of a small photo's time.
      boolean jpeg = file.length > 1 && ByteBuffer.wrap(file).getChar() == JPEG_START;
      format = jpeg ? "JPEG" : formatOf(vips.vips_foreign_find_load_buffer(bytes, file.length));
      image = own(load());
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  public int width() {
    return vips.vips_image_get_width(image);
  }

  public int height() {
    return vips.vips_image_get_height(image);
  }

  /** Throws unless the samples are colours of 8 or 16 bits, to which libvips widens fewer. */
  public Pixel pixel() throws IOException {
    Integer sampleBytes = SAMPLE_BYTES.get(vips.vips_image_get_format(image));
    Colors colors = COLORS.get(vips.vips_image_get_interpretation(image));
    int bands = vips.vips_image_get_bands(image);
    int alphas = bands - (colors == Colors.GRAY ? 1 : colors == Colors.RGB ? 3 : 4);
    if (sampleBytes == null || colors == null || alphas < 0 || alphas > 1) {
      throw new IOException(
          "the %s is not gray, RGB or CMYK, with at most an alpha, in unsigned samples of up to 16 bits. Convert it to one of those"
              .formatted(format));
    }
    return new Pixel(colors, bands, sampleBytes);
  }

  /** Follows the orientation tag, which may swap width and height. That decodes the whole file. */
  public void turnUpright() throws IOException {
    if (vips.vips_image_get_orientation(image) != 1) {
      Pointer whole = own(vips.vips_image_copy_memory(image));
      PointerByReference out = new PointerByReference();
      image = own(vips.vips_autorot(whole, out, (Object) null) == 0 ? out.getValue() : null);
    }
  }

  /** Decodes whole rows from the top, some at a time. Each buffer lasts for its call. */
  public void read(Consumer<ByteBuffer> strips) throws IOException {
    int width = width();
    int height = height();
    int rows = Math.max(1, Math.min(STRIP_ROWS, STRIP_PIXELS / width));
    Pointer region = own(vips.vips_region_new(image));
    long[] length = {0};
    for (int top = 0; top < height; top += rows) {
      Pointer strip =
          check(
              vips.vips_region_fetch(region, 0, top, width, Math.min(rows, height - top), length));
      try {
        strips.accept(strip.getByteBuffer(0, length[0]));
      } finally {
        vips.g_free(strip);
      }
    }
  }

  @Override
  public void close() {
    while (!objects.isEmpty()) {
      vips.g_object_unref(objects.pop());
    }
    bytes.close();
  }

  private static synchronized Libvips library() {
    if (loaded == null) {
      try {
        loaded = Libvips.open();
      } catch (UnsatisfiedLinkError e) {
        throw new UnsatisfiedLinkError("Cannot decode pictures: " + e.getMessage());
      }
    }
    return loaded;
  }

  private static String formatOf(@Nullable String reader) throws IOException {
    String format = reader == null ? null : FORMATS.get(reader);
    if (format == null) {
      throw new IOException(
          "VipsForeignLoadHeifBuffer".equals(reader)
              ? "this is HEIC or AVIF, which is not read. Convert it to JPEG"
              : "this is garbled, or is no image in JPEG, PNG, GIF, WebP, TIFF or BMP");
    }
    return format;
  }

  private @Nullable Pointer load() {
    @Nullable Object[] options = {"access", SEQUENTIAL, "fail_on", FAIL_ON_ERROR, null};
    if (!format.equals("JPEG")) {
      // libtiff would refuse a strip of 50 MB. The caller's limit on pixels bounds it instead.
      String limits = format.equals("TIFF") ? "unlimited" : "";
      return vips.vips_image_new_from_buffer(bytes, bytes.size(), limits, options);
    }
    // A phone's Ultra HDR photo is a plain JPEG too, and is read as one.
    PointerByReference out = new PointerByReference();
    return vips.vips_jpegload_buffer(bytes, bytes.size(), out, options) == 0
        ? out.getValue()
        : null;
  }

  private Pointer own(@Nullable Pointer object) throws IOException {
    objects.push(check(object));
    return objects.element();
  }

  private Pointer check(@Nullable Pointer result) throws IOException {
    if (result != null) {
      return result;
    }
    // All threads share this text, so it is only a hint, for the stack trace.
    Pointer text = vips.vips_error_buffer_copy();
    IOException hint = new IOException("libvips last said: " + text.getString(0).strip());
    vips.g_free(text);
    throw new IOException(
        "the %s is cut short or garbled, or has a compression that is not read".formatted(format),
        hint);
  }
}
