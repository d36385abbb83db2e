package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.NpxImage;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class RandomFlipTest extends ScopedTest {
  private static final int DRAWS = 1000;

  static double shareFlipped(MX mx, UnaryOperator<NDArray> flip) {
    NDArray image = mx.array(new float[] {0, 1, 2, 3}, Shape.of(2, 2, 1));
    long flipped =
        Stream.generate(() -> flip.apply(image))
            .limit(DRAWS)
            .filter(a -> a.toIntArray()[0] != 0)
            .count();
    return (double) flipped / DRAWS;
  }

  @Test
  void halfOfAllImagesAreFlipped() {
    mx.seed(1);
    NpxImage image = mx.npx().image();

    assertThat(shareFlipped(mx, image::randomFlipLeftRight)).isWithin(0.05).of(0.5);
    assertThat(shareFlipped(mx, image::randomFlipTopBottom)).isWithin(0.05).of(0.5);
  }
}
