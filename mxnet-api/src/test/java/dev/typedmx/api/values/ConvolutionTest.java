package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.values.PlainConvolution.Axis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ConvolutionTest extends OpenScope {
  private static final int DRAWS = Integer.getInteger("typedmx.draws", 60);
  private static final int[] WIDTHS = {1, 1, 3, 16, 32};

  private final Random random = new Random(1);

  @Test
  void convolutionsAgreeWithPlainLoops() {
    compareDrawn(false);
  }

  @Test
  void deconvolutionsAgreeWithPlainLoops() {
    compareDrawn(true);
  }

  @Test
  void aWindowThatStridesIntoThePaddingOfTheDepthHasItsGradient() {
    List<Axis> axes =
        List.of(new Axis(3, 2, 3, 1, 1, 0), new Axis(5, 1, 1, 1, 0, 0), new Axis(7, 2, 1, 1, 1, 0));
    PlainConvolution plain = new PlainConvolution(false, 1, 16, 16, false, axes);

    new Comparison(
            "the result",
            plain.shapes(),
            (m, in) -> call(m, false, in, parameters(plain)),
            plain::run)
        .check(random);
  }

  @Test
  void aDilatedWindowStrides() {
    NDArray data = mx.array(new float[] {1, 2}, Shape.of(1, 1, 2));
    NDArray weight = mx.array(new float[] {10, 100}, Shape.of(1, 1, 2));

    assertClose(
        npx.deconvolution(data, weight, Shape.of(2), 1, o -> o.stride(2).dilate(2)),
        10,
        0,
        120,
        0,
        200);
  }

  private void compareDrawn(boolean transposed) {
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < DRAWS; i++) {
      PlainConvolution plain = draw(transposed);
      Map<String, String> p = parameters(plain);
      if (transposed
          && i % 4 == 0
          && plain.axes().stream().allMatch(a -> a.adj() <= Math.min(1, a.pad()))) {
        p.keySet().removeAll(List.of("pad", "adj"));
        p.put("target_shape", Arrays.toString(plain.resultExtents()));
      }
      if (i % 5 == 0 && plain.axes().size() > 1) {
        p.put("layout", plain.axes().size() == 2 ? "NHWC" : "NDHWC");
      }
      try {
        new Comparison(
                "the result", plain.shapes(), (m, in) -> call(m, transposed, in, p), plain::run)
            .check(random);
      } catch (AssertionError | RuntimeException e) {
        failures.add(plain + " " + p + ": " + e);
      }
    }
    assertWithMessage("%s", String.join("\n", failures)).that(failures.size()).isEqualTo(0);
  }

  private static List<NDArray> call(
      MX m, boolean transposed, List<NDArray> given, Map<String, String> p) {
    boolean last = p.containsKey("layout");
    List<NDArray> inputs =
        given.stream()
            .map(a -> last && a.shape().ndim() > 1 ? m.np().moveaxis(a, 1, -1) : a)
            .toList();
    NDArray result = m.invoke(transposed ? "Deconvolution" : "Convolution", inputs, p).get(0);
    return List.of(last ? m.np().moveaxis(result, -1, 1) : result);
  }

  private PlainConvolution draw(boolean transposed) {
    int groups = random.nextBoolean() ? 1 : WIDTHS[random.nextInt(4)];
    int widths = groups == 16 ? 3 : WIDTHS.length;
    boolean dilated = random.nextBoolean();
    PlainConvolution plain =
        new PlainConvolution(
            transposed,
            groups,
            groups * WIDTHS[random.nextInt(widths)],
            groups * WIDTHS[random.nextInt(widths)],
            random.nextBoolean(),
            Stream.generate(() -> axis(transposed, dilated)).limit(random.nextInt(1, 4)).toList());
    return LongStream.of(plain.resultExtents()).allMatch(n -> n > 0) ? plain : draw(transposed);
  }

  private Axis axis(boolean transposed, boolean dilated) {
    int stride = random.nextInt(1, 4);
    return new Axis(
        random.nextInt(1, transposed ? 5 : 8),
        random.nextInt(1, 4),
        stride,
        dilated ? random.nextInt(1, 4) : 1,
        random.nextInt(3),
        transposed ? random.nextInt(stride) : 0);
  }

  private static Map<String, String> parameters(PlainConvolution plain) {
    Map<String, String> p = new HashMap<>();
    Map<String, ToIntFunction<Axis>> tuples =
        Map.of(
            "kernel",
            Axis::kernel,
            "stride",
            Axis::stride,
            "dilate",
            Axis::dilate,
            "pad",
            Axis::pad,
            "adj",
            Axis::adj);
    tuples.forEach(
        (key, f) -> p.put(key, Arrays.toString(plain.axes().stream().mapToInt(f).toArray())));
    if (!plain.transposed()) {
      p.remove("adj");
    }
    p.put("num_filter", "" + plain.filters());
    p.put("num_group", "" + plain.groups());
    p.put("no_bias", "" + !plain.bias());
    return p;
  }
}
