package dev.typedmx.examples.serving;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.typedmx.DType;
import dev.typedmx.examples.serving.Classifier.Guess;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Draws requests of many sizes, each with the answer that it must get. Threads may share it. */
final class Traffic {
  private static final int MOST_ROWS = 200;
  private static final int MOST_ZOOM = 40;
  private static final float TOLERANCE = 1e-4f;

  @SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
  record Request(String path, byte[] body, int status, Predicate<String> isRight) {}

  private final List<Sample> samples = Sample.heldOut();
  private final float[] expected = Sample.probabilities(samples);

  Traffic() throws IOException {}

  Request good(Random random) throws IOException {
    return random.nextBoolean() ? image(random) : batch(random);
  }

  Request bad(Random random) throws IOException {
    int rows = 1 + random.nextInt(8);
    int side = 10 + random.nextInt(70);
    return switch (random.nextInt(8)) {
      case 0 -> cut(image(random), "cannot be decoded");
      case 1 -> cut(batch(random), "cannot be read");
      case 2 -> new Request("/classify", "seven".getBytes(UTF_8), 415, says("PNG or JPEG"));
      case 3 -> array("but is float32[" + rows + ", 8, 8, 3]", 0, DType.FLOAT32, rows, 8, 8, 3);
      case 4 -> array("but is int64[" + rows + ", 1, 8, 8]", 0, DType.INT64, rows, 1, 8, 8);
      case 5 -> array(", 1, " + side + ", " + side + "]", 0, DType.FLOAT32, rows, 1, side, side);
      case 6 -> array("empty", 0, DType.FLOAT32, 0, 1, 8, 8);
      default -> array("NaN", Float.NaN, DType.FLOAT32, rows, 1, 8, 8);
    };
  }

  private Request image(Random random) throws IOException {
    int at = random.nextInt(samples.size());
    byte[] png =
        samples.get(at).encode("png", 1 + random.nextInt(MOST_ZOOM), 1 + random.nextInt(MOST_ZOOM));
    double best =
        IntStream.range(0, 10).mapToDouble(d -> expected[10 * at + d]).max().orElseThrow();
    return new Request(
        "/classify",
        png,
        200,
        json -> {
          Guess[] guesses = new Gson().fromJson(json, Guess[].class);
          return guesses.length == 5
              && guesses[0].probability() > best - TOLERANCE
              && Arrays.stream(guesses).allMatch(g -> isNear(g.probability(), 10 * at + g.digit()));
        });
  }

  private Request batch(Random random) throws IOException {
    int rows = 1 + random.nextInt(MOST_ROWS);
    int first = random.nextInt(samples.size() - rows);
    float[] pixels = new float[64 * rows];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = samples.get(first + i / 64).levels().get(i % 64) / 255f;
    }
    return new Request(
        "/predict",
        Sample.npy(pixels, DType.FLOAT32, rows, 1, 8, 8),
        200,
        json -> {
          float[][] got = new Gson().fromJson(json, float[][].class);
          return got.length == rows
              && IntStream.range(0, 10 * rows)
                  .allMatch(i -> isNear(got[i / 10][i % 10], 10 * first + i));
        });
  }

  private boolean isNear(float probability, int place) {
    return Math.abs(probability - expected[place]) <= TOLERANCE;
  }

  private static Request cut(Request whole, String reason) {
    byte[] half = Arrays.copyOf(whole.body(), whole.body().length / 2);
    return new Request(whole.path(), half, 400, says(reason));
  }

  private static Request array(String reason, float value, DType dtype, long... extents)
      throws IOException {
    float[] values = new float[(int) Arrays.stream(extents).reduce(1, (a, b) -> a * b)];
    Arrays.fill(values, value);
    return new Request("/predict", Sample.npy(values, dtype, extents), 400, says(reason));
  }

  private static Predicate<String> says(String reason) {
    return text -> text.contains(reason);
  }
}
