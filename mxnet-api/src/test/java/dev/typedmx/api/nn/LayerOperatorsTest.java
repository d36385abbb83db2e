package dev.typedmx.api.nn;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.ActivationOptions.ActType;
import dev.typedmx.api.ops.ConvolutionOptions;
import dev.typedmx.api.ops.DeconvolutionOptions;
import dev.typedmx.api.ops.EmbeddingOptions;
import dev.typedmx.api.ops.Npx;
import org.junit.jupiter.api.Test;

/** The operators behind the layers: their short overloads, and batches of no samples. */
@SuppressWarnings("typedmx") // It makes mistakes on purpose.
final class LayerOperatorsTest extends LayerFixture {
  private final Npx npx = mx.npx();

  @Test
  void aConvolutionReadsItsSizesFromTheWeight() {
    NDArray x = noise(2, 4, 5, 4);
    NDArray w = noise(4, 2, 3, 2);
    Shape kernel = Shape.of(3, 2);
    assertClose(
        "groups",
        npx.convolution(x, w, o -> o.numGroup(2)),
        npx.convolution(x, w, kernel, 4, o -> o.numGroup(2)));
    assertClose(
        "transposed",
        npx.deconvolution(x, w, o -> o.numGroup(2)),
        npx.deconvolution(x, w, kernel, 4, o -> o.numGroup(2)));
    NDArray last = noise(4, 3, 2, 4);
    assertClose(
        "channels last",
        npx.convolution(x, last, o -> o.layout(ConvolutionOptions.Layout.NHWC)),
        npx.convolution(x, last, kernel, 4, o -> o.layout(ConvolutionOptions.Layout.NHWC)));
    assertClose(
        "transposed, channels last",
        npx.deconvolution(x, w, o -> o.layout(DeconvolutionOptions.Layout.NHWC)),
        npx.deconvolution(
            x, w, Shape.of(2, 3), 2, o -> o.layout(DeconvolutionOptions.Layout.NHWC)));
    assertRefused("needs a weight with 3 to 5 axes", () -> npx.convolution(x, noise(4, 4)));
  }

  @Test
  void aDenseLayerAndAnEmbeddingDoSoToo() {
    NDArray w = mx.array(new float[][] {{1, 2}, {3, 4}, {5, 6}});
    NDArray out = noise(1, 3);
    assertThat(npx.fullyConnected(mx.array(new float[][] {{1, 10}}), w, o -> o.out(out)))
        .isSameInstanceAs(out);
    assertClose("dense", out, 21, 43, 65);
    NDArray ids = mx.array(new int[] {1, 7});
    assertClose("rows", npx.embedding(ids, w, o -> o.mode(EmbeddingOptions.Mode.CLIP)), 3, 4, 5, 6);
    assertRefused("input_dim is 3", () -> npx.embedding(ids, w));
    assertRefused("needs a weight with 2 axes", () -> npx.fullyConnected(w, noise()));
  }

  @Test
  void noSamplesGiveNone() {
    NDArray w = noise(2, 3);
    NDArray none = noise(0, 1, 3);
    assertClose("dense", npx.fullyConnected(none, w), noise(0, 2));
    assertThat(npx.fullyConnected(noise(5, 0, 3), w, o -> o.flatten(false)).shape())
        .isEqualTo(Shape.of(5, 0, 2));
    assertClose("pooled", npx.pooling(none, o -> o.kernel(2)), noise(0, 1, 2));
    assertClose("activated", npx.activation(none, ActType.TANH), none);
  }
}
