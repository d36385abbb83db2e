package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.data.RandomFlipTest.shareFlipped;

import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.NpxImage;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1's flips have no option p")
final class FlipShareTest extends ScopedTest {
  @Test
  void imagesAreFlippedAsOftenAsIsAsked() {
    mx.seed(1);
    NpxImage image = mx.npx().image();

    assertThat(shareFlipped(mx, a -> image.randomFlipLeftRight(a, o -> o.p(0.1))))
        .isWithin(0.03)
        .of(0.1);
    assertThat(shareFlipped(mx, a -> image.randomFlipLeftRight(a, o -> o.p(0)))).isEqualTo(0);
    assertThat(shareFlipped(mx, a -> image.randomFlipTopBottom(a, o -> o.p(1)))).isEqualTo(1);
  }
}
