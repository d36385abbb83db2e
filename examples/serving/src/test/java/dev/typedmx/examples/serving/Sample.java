package dev.typedmx.examples.serving;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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

  /** The reference, which goes through no image, no server and no generated class. */
  static float[] probabilities(List<Sample> samples) throws IOException {
    try (MX mx = MX.open();
        InputStream symbol = Classifier.resource(Classifier.SYMBOL);
        InputStream parameters = Classifier.resource(Classifier.PARAMETERS)) {
      Model model = mx.loadModel(symbol, parameters);
      int[] levels = samples.stream().flatMap(s -> s.levels().stream()).mapToInt(p -> p).toArray();
      NDArray images = mx.array(levels, Shape.of(samples.size(), 1, 8, 8), DType.FLOAT32);
      NDArray scores = model.predict(mx, Map.of("data", mx.np().divide(images, 255.0))).get(0);
      return mx.npx().softmax(scores).toFloatArray();
    }
  }

  /** An npy file's content. */
  static byte[] npy(float[] values, DType dtype, long... extents) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (MX mx = MX.open()) {
      mx.save(file, Map.of("data", mx.array(values, Shape.of(extents), dtype)), ArrayFormat.NPY);
    }
    return file.toByteArray();
  }

  private static Sample parse(String row) {
    int[] cells = Arrays.stream(row.split(",", -1)).mapToInt(Integer::parseInt).toArray();
    return new Sample(Arrays.stream(cells, 0, 64).mapToObj(p -> p * 255 / 16).toList(), cells[64]);
  }

  /** An image file in which each pixel is a square of this side. */
  byte[] encode(String format, int zoom) throws IOException {
    return encode(format, zoom, zoom);
  }

  byte[] encode(String format, int across, int down) throws IOException {
    BufferedImage image = new BufferedImage(8 * across, 8 * down, BufferedImage.TYPE_BYTE_GRAY);
    for (int y = 0; y < 8 * down; y++) {
      for (int x = 0; x < 8 * across; x++) {
        image.getRaster().setSample(x, y, 0, levels.get(y / down * 8 + x / across));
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
