package dev.typedmx.examples.serving;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.typedmx.GenerateModel;
import dev.typedmx.NDArray;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.MX;
import dev.typedmx.api.Signature;
import dev.typedmx.api.ops.ImageResizeOptions.Interp;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the digit in an image. Many threads may share one. */
@GenerateModel(
    symbol = Classifier.SYMBOL,
    name = "DigitsNet",
    outputs = "scores",
    shapes = "data = float32[batch, 1, 8, 8]")
final class Classifier implements AutoCloseable {
  static final String SYMBOL = "model/digits-symbol.json";
  static final String PARAMETERS = "model/digits-0000.params";

  private static final int SIDE = 8;
  private static final int TOP = 5;

  record Guess(int digit, float probability) {}

  private final MX mx = MX.open();
  private final DigitsNet net;

  Classifier() throws IOException {
    try (InputStream symbol = resource(SYMBOL);
        InputStream parameters = resource(PARAMETERS)) {
      net = DigitsNet.load(mx, symbol, parameters);
    } catch (IOException | RuntimeException e) {
      mx.close();
      throw e;
    }
  }

  static InputStream resource(String name) {
    return requireNonNull(Classifier.class.getResourceAsStream("/" + name), name);
  }

  /**
   * The five likeliest digits, best first.
   *
   * @param image an image file's content, with a light digit on a dark ground
   * @throws IOException if it cannot be decoded
   */
  List<Guess> classify(byte[] image) throws IOException {
    // Each request has a scope of its own, so all its arrays are freed, however it ends.
    try (MX m = mx.child()) {
      NDArray gray = m.decodeImage(image, ImageColor.GRAYSCALE);
      NDArray small = m.npx().image().resize(gray, o -> o.size(SIDE, SIDE).interp(Interp.AREA));
      NDArray batch = m.np().expandDims(m.npx().image().toTensor(small), 0);
      float[] probabilities = m.npx().softmax(net.predict(m, batch).scores()).toFloatArray();
      return IntStream.range(0, probabilities.length)
          .mapToObj(digit -> new Guess(digit, probabilities[digit]))
          .sorted(comparingDouble(Guess::probability).reversed())
          .limit(TOP)
          .toList();
    }
  }

  /**
   * The probability of each digit, for each image of a batch.
   *
   * @param npy an npy file's content, which the model checks against its {@link #signature}
   * @throws IOException if it cannot be read
   * @throws IllegalArgumentException if the model cannot take the array
   */
  float[][] predict(byte[] npy) throws IOException {
    try (MX m = mx.child()) {
      NDArray batch = m.load(new ByteArrayInputStream(npy)).values().iterator().next();
      NDArray scores = net.predict(m, batch).scores();
      if (m.nd().allFinite(scores).item() == 0) {
        throw new IllegalArgumentException("data holds NaN, or numbers too large to score");
      }
      float[] all = m.npx().softmax(scores).toFloatArray();
      int digits = (int) scores.shape().get(1);
      return IntStream.range(0, all.length / digits)
          .mapToObj(row -> Arrays.copyOfRange(all, row * digits, (row + 1) * digits))
          .toArray(float[][]::new);
    }
  }

  Signature signature() {
    return net.model().signature();
  }

  /** Frees the model, which the scope owns. */
  @Override
  public void close() {
    mx.close();
  }
}
