package dev.typedmx.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pooling and its gradient, against plain Java. */
final class PoolingTest extends Slopes {
  private static final List<String> TYPES = List.of("max", "avg", "mean", "sum", "lp");
  private static final List<String> CHANNELS_LAST = List.of("NWC", "NHWC", "NDHWC");

  @Test
  void aShortLastWindowAveragesWhatItHas() {
    NDArray a = mx.np().reshape(vector(1, 2, 3), Shape.of(1, 1, 3));
    Map<String, String> full =
        Map.of(
            "kernel", "(2,)", "stride", "(2,)", "pool_type", "avg", "pooling_convention", "full");
    expect("full", a, (m, x) -> byName(m, "Pooling", full, x), 0.5, 0.5, 1);
  }

  @Test
  void aWindowOfZerosOrTiesPassesOnOneGradient() {
    NDArray zeros = mx.np().zeros(Shape.of(1, 1, 2));
    for (String p : List.of("2", "3")) {
      expect(
          "lp",
          zeros,
          (m, x) ->
              byName(m, "Pooling", Map.of("kernel", "(2,)", "pool_type", "lp", "p_value", p), x),
          0,
          0);
    }
    expect("max", zeros, (m, x) -> m.npx().pooling(x, o -> o.kernel(2)), 1, 0);
  }

  @Test
  void reshapedMapsHaveGradients() {
    for (String type : List.of("max", "avg")) {
      Map<String, String> window = Map.of("kernel", "(2,1,3)", "pool_type", type);
      checkOne(
          type,
          (m, x) ->
              byName(m, "Pooling", window, m.np().reshape(m.np().sin(x), Shape.of(1, 1, 2, 1, 3))),
          any(1, 1, 6, 1));
    }
  }

  @Test
  void aWindowPastTheDataHasNoGradient() {
    NDArray a = mx.np().reshape(vector(1, 2, 3, 4, 5), Shape.of(1, 1, 5));
    for (String type : List.of("max", "avg", "sum")) {
      Map<String, String> full =
          Map.of(
              "kernel", "(1,)", "stride", "(3,)", "pool_type", type, "pooling_convention", "full");
      expect(type, a, (m, x) -> byName(m, "Pooling", full, x), 1, 0, 0, 1, 0);
    }
  }

  @Test
  void everyWindowAgreesWithPlainJava() {
    Random random = new Random(7);
    for (int i = 0; i < 900; i++) {
      String convention = List.of("valid", "full", "full", "same").get(random.nextInt(4));
      int count = convention.equals("same") ? 1 : 1 + random.nextInt(3);
      List<PlainPooling.Axis> axes =
          Stream.generate(() -> axis(random, convention)).limit(count).toList();
      compareWithJava(random, axes, convention, false);
    }
  }

  @Test
  void globalPoolingIgnoresTheWindow() {
    Random random = new Random(8);
    for (int i = 0; i < 200; i++) {
      String convention = i % 2 == 0 ? "valid" : "full";
      List<PlainPooling.Axis> axes =
          Stream.generate(() -> axis(random, convention)).limit(1 + i % 3).toList();
      compareWithJava(random, axes, convention, true);
    }
  }

  @Test
  void adaptiveWindowsAverageWhatTheyCover() {
    for (int channels : new int[] {1, 3, 16, 32}) {
      for (int height = 1; height <= 7; height++) {
        NDArray a = any(1, channels, 6, 4);
        Map<String, String> size = Map.of("output_size", "(" + height + ",2)");
        double[] data = a.toDoubleArray();
        double[] expected = new double[channels * height * 2];
        for (int at = 0; at < expected.length; at++) {
          int row = at / 2 % height;
          int corner = at / 2 / height * 24 + at % 2 * 2;
          expected[at] =
              IntStream.range(row * 6 / height, ((row + 1) * 6 + height - 1) / height)
                  .mapToDouble(y -> (data[corner + 4 * y] + data[corner + 4 * y + 1]) / 2)
                  .average()
                  .orElseThrow();
        }
        for (DType dtype : REALS) {
          NDArray result =
              byName(mx, "_contrib_AdaptiveAvgPooling2D", size, mx.np().cast(a, dtype));
          compare(channels + " " + size + dtype, result.toDoubleArray(), expected);
        }
      }
    }
  }

  /** An axis whose every window holds some data. */
  private static PlainPooling.Axis axis(Random random, String convention) {
    while (true) {
      int kernel = 1 + random.nextInt(3);
      int pad = convention.equals("same") ? 0 : random.nextInt(kernel);
      PlainPooling.Axis axis =
          new PlainPooling.Axis(kernel + random.nextInt(5), kernel, 1 + random.nextInt(3), pad);
      if (axis.places(axis.windows(convention) - 1).length > 0) {
        return axis;
      }
    }
  }

  private void compareWithJava(
      Random random, List<PlainPooling.Axis> axes, String convention, boolean global) {
    String type = TYPES.get(random.nextInt(TYPES.size()));
    long channels = List.of(1, 3, 16, 32).get(random.nextInt(4));
    DType dtype = random.nextInt(4) == 0 ? DType.FLOAT64 : DType.FLOAT32;
    boolean last = random.nextInt(4) == 0;
    Map<String, String> parameters = new HashMap<>();
    parameters.put("pool_type", type.equals("mean") ? "avg" : type);
    parameters.put("count_include_pad", "" + !type.equals("mean"));
    parameters.put("p_value", "2");
    parameters.put("pooling_convention", convention);
    parameters.put("global_pool", "" + global);
    if (!global || random.nextBoolean()) {
      parameters.put("kernel", axes.stream().map(PlainPooling.Axis::kernel).toList().toString());
      parameters.put("stride", axes.stream().map(PlainPooling.Axis::stride).toList().toString());
      parameters.put("pad", axes.stream().map(PlainPooling.Axis::pad).toList().toString());
    }
    if (last) {
      parameters.put("layout", CHANNELS_LAST.get(axes.size() - 1));
    }
    long[] extents =
        LongStream.concat(
                LongStream.of(2, channels), axes.stream().mapToLong(PlainPooling.Axis::extent))
            .toArray();
    String what = Arrays.toString(extents) + dtype + parameters;
    try (MX scope = mx.inference()) {
      NDArray x = scope.np().cast(any(extents), dtype);
      List<PlainPooling.Axis> windows =
          global
              ? axes.stream().map(a -> new PlainPooling.Axis(a.extent(), a.extent(), 1, 0)).toList()
              : axes;
      PlainPooling expected = new PlainPooling(x.toDoubleArray(), windows, type, convention);
      Function<MX, NDArray> pooling =
          m ->
              last
                  ? m.np()
                      .moveaxis(byName(m, "Pooling", parameters, m.np().moveaxis(x, 1, -1)), -1, 1)
                  : byName(m, "Pooling", parameters, x);
      compare(what, pooling.apply(scope).toDoubleArray(), expected.values);
      x.attachGrad();
      try (MX tape = scope.recording(random.nextBoolean())) {
        NDArray y = pooling.apply(tape);
        compare("recorded " + what, y.toDoubleArray(), expected.values);
        double[] head =
            IntStream.range(0, expected.values.length).mapToDouble(PlainPooling::head).toArray();
        y.backward(o -> o.headGradients(tape.array(head, y.shape(), dtype)));
      }
      compare("gradient " + what, x.grad().toDoubleArray(), expected.gradient);
    }
  }
}
