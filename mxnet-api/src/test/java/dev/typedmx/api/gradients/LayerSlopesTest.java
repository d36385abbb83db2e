package dev.typedmx.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.UpSamplingOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Gradients of layers and image functions, by each input while the others are constants. */
final class LayerSlopesTest extends Slopes {
  @Test
  void eachInputOfALayerLearnsAlone() {
    for (int c : new int[] {3, 16}) {
      check(
          "dense",
          (m, in) -> m.npx().fullyConnected(in.get(0), in.get(1), c, o -> o.bias(in.get(2))),
          any(2, 2, 3),
          any(c, 6),
          any(c));
      check(
          "dense on the last axis",
          (m, in) ->
              m.npx()
                  .fullyConnected(in.get(0), in.get(1), c, o -> o.bias(in.get(2)).flatten(false)),
          any(2, 2, 3),
          any(c, 3),
          any(c));
      check(
          "convolution",
          (m, in) ->
              m.npx().convolution(in.get(0), in.get(1), Shape.of(1, 2), c, o -> o.bias(in.get(2))),
          any(2, c, 2, 3),
          any(c, c, 1, 2),
          any(c));
      check(
          "layerNorm",
          (m, in) -> m.npx().layerNorm(in.get(0), in.get(1), in.get(2)),
          any(2, 3, c),
          any(c),
          any(c));
      check(
          "inner layerNorm",
          (m, in) -> m.npx().layerNorm(in.get(0), in.get(1), in.get(2), o -> o.axis(1)),
          any(2, c, 3),
          any(c),
          any(c));
      check(
          "instanceNorm",
          DType.FLOAT32,
          (m, in) -> m.nd().instanceNorm(in.get(0), in.get(1), in.get(2)),
          any(2, c, 4),
          any(c),
          any(c));
      int scales = 2 * c;
      check(
          "groupNorm",
          (m, in) ->
              byName(m, "GroupNorm", Map.of("num_groups", "2"), in.get(0), in.get(1), in.get(2)),
          any(2, 2L * c, 3),
          any(scales),
          any(scales));
      check(
          "prelu",
          (m, in) -> byName(m, "LeakyReLU", Map.of("act_type", "prelu"), in.get(0), in.get(1)),
          any(2, c, 2),
          any(c));
      check(
          "lrn",
          DType.FLOAT32,
          (m, in) -> m.nd().lrn(in.get(0), 3, o -> o.alpha(1)),
          any(2, c, 2, 2));
    }
  }

  @Test
  void aResponseOfOneElementHasAGradient() {
    check(
        "lrn",
        DType.FLOAT32,
        (m, in) -> m.nd().lrn(in.get(0), 1, o -> o.alpha(1)),
        any(1, 1, 1, 1));
  }

  @Test
  void aFlipKeepsTheMiddleRow() {
    NDArray column = mx.np().reshape(vector(1, 2, 3), Shape.of(3, 1, 1));
    compare("flipped", mx.nd().image().flipTopBottom(column).toDoubleArray(), of(3, 2, 1));
  }

  @Test
  void aBiasLearnsWhenOnlyItsGradientIsAskedFor() {
    NDArray weight = mx.np().ones(Shape.of(2, 3));
    NDArray bias = mx.np().ones(Shape.of(2));
    weight.attachGrad();
    bias.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray y =
          tape.npx().fullyConnected(tape.np().ones(Shape.of(4, 3)), weight, 2, o -> o.bias(bias));
      compare("bias", tape.gradients(List.of(y), List.of(bias)).get(0).toDoubleArray(), of(4, 4));
    }
  }

  @Test
  void convolutionsLeaveOutWhatTheirStridesDoNotReach() {
    for (int c : new int[] {1, 3, 16}) {
      for (int axes = 1; axes <= 3; axes++) {
        for (int dilation = 1; dilation <= 2; dilation++) {
          long[] twos = LongStream.generate(() -> 2).limit(axes).toArray();
          long[] dilate = Arrays.copyOf(new long[] {dilation, 1, 1}, axes);
          long[] pad = Arrays.copyOf(new long[] {0, 1, 0}, axes);
          NDArray data = any(Arrays.copyOf(new long[] {1, c, 5 + dilation - 1, 3, 3}, axes + 2));
          NDArray weight = any(Arrays.copyOf(new long[] {3, c, 2, 2, 2}, axes + 2));
          check(
              data.shape() + " dilated by " + dilation,
              (m, in) ->
                  m.npx()
                      .convolution(
                          in.get(0),
                          in.get(1),
                          Shape.of(twos),
                          3,
                          o -> o.stride(twos).dilate(dilate).pad(pad)),
              data,
              weight);
        }
      }
    }
  }

  @Test
  void resizedFeatureMapsHaveGradients() {
    for (int c : new int[] {1, 3, 16, 32}) {
      NDArray a = any(1, c, 4, 6);
      for (String size : List.of("(2,3)", "(3,4)", "(1,1)", "(5,7)", "(4,2)")) {
        checkOne(
            "adaptive " + size,
            (m, x) -> byName(m, "_contrib_AdaptiveAvgPooling2D", Map.of("output_size", size), x),
            a);
      }
      for (String corners : List.of("true", "false")) {
        for (String height : List.of("1", "4", "7")) {
          Map<String, String> size =
              Map.of(
                  "height",
                  height,
                  "width",
                  height.equals("4") ? "6" : "3",
                  "align_corners",
                  corners);
          checkOne(
              "bilinear " + size, (m, x) -> byName(m, "_contrib_BilinearResize2D", size, x), a);
        }
      }
      check(
          "nearest",
          (m, in) -> m.nd().upSampling(in, 2, UpSamplingOptions.SampleType.NEAREST),
          a,
          any(1, c, 2, 3));
    }
  }

  @Test
  void sequencesHaveGradientsWithAndWithoutLengths() {
    expect("last", matrix(3, 1, 2, 3, 4, 5, 6), (m, x) -> m.nd().sequenceLast(x), 0, 0, 0, 0, 1, 1);
    NDArray a = any(3, 3, 2);
    NDArray lengths = vector(1, 3, 2);
    for (int axis : new int[] {0, 1}) {
      checkOne("last", (m, x) -> m.nd().sequenceLast(x, o -> o.axis(axis)), a);
      checkOne(
          "last by length",
          (m, x) -> m.nd().sequenceLast(x, o -> o.axis(axis).sequenceLength(lengths)),
          a);
      checkOne(
          "mask",
          (m, x) -> m.nd().sequenceMask(x, o -> o.axis(axis).sequenceLength(lengths).value(3)),
          a);
      checkOne("no mask", (m, x) -> m.nd().sequenceMask(x, o -> o.axis(axis)), a);
    }
    checkOne("reverse", (m, x) -> m.nd().sequenceReverse(x), a);
    checkOne(
        "reverse by length",
        (m, x) -> m.nd().sequenceReverse(x, o -> o.sequenceLength(lengths)),
        a);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 lacks these operators")
  void indexedWritesHaveGradientsByTheArrayAndTheValues() {
    NDArray rows = mx.np().cast(integers(2, 0, 2), DType.INT32);
    NDArray cells = mx.np().cast(matrix(2, 1, 0, 1, 3, 3, 3), DType.INT32);
    for (String operator : List.of("_npx_index_add", "_npx_index_update")) {
      for (NDArray values : List.of(any(3, 4, 2), any(3, 1, 2), any(2), any())) {
        check(
            operator + values.shape(),
            (m, in) -> byName(m, operator, Map.of(), in.get(0), rows, in.get(1)),
            any(3, 4, 2),
            values);
      }
      check(
          operator,
          (m, in) -> byName(m, operator, Map.of(), in.get(0), cells, in.get(1)),
          any(3, 4),
          any(3));
    }
  }

  @Test
  void imageFunctionsHaveGradients() {
    NDArray image = any(3, 4, 3);
    checkOne("left to right", (m, x) -> m.nd().image().flipLeftRight(x), image);
    checkOne("top to bottom", (m, x) -> m.nd().image().flipTopBottom(x), image);
    for (NDArray a : List.of(image, any(3, 3, 3), any(2, 3, 4, 3))) {
      checkOne("crop", (m, x) -> m.nd().image().crop(x, 1, 0, 2, 2), a);
      checkOne("toTensor", (m, x) -> m.np().multiply(m.nd().image().toTensor(x), 255), a);
    }
    for (NDArray a : List.of(any(3, 2, 4), any(2, 3, 2, 4))) {
      checkOne(
          "normalize", (m, x) -> m.nd().image().normalize(x, o -> o.mean(1, 2, 3).std(2, 3, 4)), a);
    }
    for (int interp = 0; interp < 5; interp++) {
      for (String size : List.of("(3,2)", "(9,7)", "(8,3)", "(2,6)", "(6,4)")) {
        Map<String, String> parameters = Map.of("size", size, "interp", "" + interp);
        checkOne(
            "resize " + parameters,
            (m, x) -> byName(m, "_image_resize", parameters, x),
            any(2, 4, 6, 3));
      }
    }
  }

  @Test
  void aRandomFlipHasTheGradientOfWhatItDrew() {
    checkDrawn("_image_random_flip_left_right", Map.of(), any(3, 4, 3));
    checkDrawn("_image_random_flip_top_bottom", Map.of(), any(3, 4, 3));
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no random crop")
  void aRandomCropHasTheGradientOfWhatItDrew() {
    for (String width : List.of("2", "5", "14")) {
      for (String interp : List.of("0", "1", "2")) {
        Map<String, String> size = Map.of("width", width, "height", "3", "interp", interp);
        checkDrawn("_image_random_crop", size, any(9, 11, 3));
        checkDrawn("_image_random_resized_crop", size, any(2, 9, 11, 3));
      }
    }
  }

  @Test
  void aWrongGradientOfAGradientIsRefused() {
    for (String operator : List.of("arcsinh", "arccosh")) {
      expectRefusal(
          "higher order",
          vector(2),
          (m, x) -> m.gradients(List.of(byName(m, operator, Map.of(), x)), List.of(x)).get(0));
    }
  }

  private void checkDrawn(String operator, Map<String, String> parameters, NDArray image) {
    for (int i = 0; i < 4; i++) {
      int seed = i;
      checkOne(
          operator + parameters + seed,
          (m, x) -> {
            m.seed(seed);
            return byName(m, operator, parameters, x);
          },
          image);
    }
  }
}
