package dev.typedmx.examples.serving;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;

/** A digit that training never saw: 8 by 8 gray levels from 0 to 255. */
record Sample(List<Integer> levels, int label) {
  private static final int TRAINING_ROWS = 1437;

  static List<Sample> heldOut() throws IOException {
    try (InputStream in = Classifier.resource("dev/typedmx/examples/digits.csv")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .skip(TRAINING_ROWS)
          .map(Sample::parse)
          .toList();
    }
  }

  private static Sample parse(String row) {
    int[] cells = Arrays.stream(row.split(",", -1)).mapToInt(Integer::parseInt).toArray();
    return new Sample(Arrays.stream(cells, 0, 64).mapToObj(p -> p * 255 / 16).toList(), cells[64]);
  }

  /** An image file in which each pixel is a square of this side. */
  byte[] encode(String format, int zoom) throws IOException {
    int side = 8 * zoom;
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_BYTE_GRAY);
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        image.getRaster().setSample(x, y, 0, levels.get(y / zoom * 8 + x / zoom));
      }
    }
    return encode(image, format);
  }

  static byte[] encode(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ImageIO.write(image, format, file);
    return file.toByteArray();
  }
}
