package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.ImageRandomResizedCropOptions.Interp;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1 has no random crop")
final class RandomCropTest extends ScopedTest {
  private NDArray image(int height, int width) {
    return mx.np().reshape(mx.np().arange(1.0, 1.0 + height * width), Shape.of(height, width, 1));
  }

  @Test
  void anImageOfAnySizeGivesItsOwnPixels() {
    mx.seed(1);
    for (NDArray image : List.of(image(1, 1), image(2, 3), image(3, 90), image(90, 3))) {
      for (int i = 0; i < 20; i++) {
        NDArray crop = mx.npx().image().randomResizedCrop(image, 64, 48);

        assertThat(crop.shape()).isEqualTo(Shape.of(48, 64, 1));
        assertThat(mx.np().min(crop).item()).isAtLeast(0.999);
        assertThat(mx.np().max(crop).item()).isAtMost(mx.np().max(image).item() + 0.001);
      }
    }
  }

  @Test
  void whenNoTrialFitsItTakesTheMiddle() {
    NDArray crop =
        mx.npx().image().randomResizedCrop(image(1, 101), 8, 8, o -> o.interp(Interp.NEAREST));

    assertThat(mx.np().unique(crop).toIntArray()).isEqualTo(new int[] {51});
  }

  @Test
  void aTransformThatWasTracedOnALargeImageCropsASmallOne() {
    List<NDArray> images = List.of(image(40, 40), image(1, 101));
    Dataset<NDArray> crops =
        Dataset.of(2, (m, i) -> m.np().copy(images.get((int) i)))
            .map((m, x) -> m.npx().image().randomResizedCrop(x, 8, 8));

    assertThat(mx.np().unique(crops.get(mx, 1)).toIntArray()).isEqualTo(new int[] {51});
  }

  @Test
  void theSeedDecidesTheWindows() {
    List<String> crops =
        Stream.of(1, 1, 2)
            .map(
                seed -> {
                  mx.seed(seed);
                  return mx.npx().image().randomResizedCrop(image(9, 9), 10, 10).toString();
                })
            .toList();

    assertThat(crops.get(1)).isEqualTo(crops.get(0));
    assertThat(crops.get(2)).isNotEqualTo(crops.get(0));
  }
}
