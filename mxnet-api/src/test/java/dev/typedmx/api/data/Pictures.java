package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.io.ImageRecord;
import dev.typedmx.api.io.RecordWriter;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Invented images, and record files of them. */
final class Pictures {
  /** A picture of each kind, 19 wide and 11 high, from src/test/python/pictures.py. */
  static final Path SAMPLES = Path.of("src/test/resources/pictures");

  private Pictures() {}

  /** The lines that a script prints. */
  static List<String> python(String script, Object... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("typedmx.python", "python3"));
    command.add("src/test/python/" + script);
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    List<String> lines = process.inputReader().lines().toList();
    assertWithMessage(script).that(process.waitFor()).isEqualTo(0);
    return lines;
  }

  /** Red is {@code red} everywhere, green is the column and blue is the row. */
  static BufferedImage ramp(int width, int height, int red) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        image.setRGB(x, y, red << 16 | (x & 0xFF) << 8 | (y & 0xFF));
      }
    }
    return image;
  }

  static byte[] encode(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(image, format, bytes);
    return bytes.toByteArray();
  }

  static Path idx(Path rec) {
    return rec.resolveSibling(rec.getFileName() + ".idx");
  }

  /** Writes the images and their index. Each one's label is its position. */
  static Path pack(Path rec, List<byte[]> images) throws IOException {
    try (RecordWriter writer = RecordWriter.create(rec, idx(rec))) {
      for (int i = 0; i < images.size(); i++) {
        writer.write(ImageRecord.of(i, images.get(i), (float) i).toBytes());
      }
    }
    return rec;
  }
}
