package dev.typedmx.api.programs.catalogue;

import static dev.typedmx.api.programs.catalogue.Area.Takes.HOLES;
import static dev.typedmx.api.programs.catalogue.Area.Takes.REALS;
import static dev.typedmx.api.programs.form.Step.option;

import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The layers that oneDNN runs, and the blocks that it fuses. */
final class LayerCalls {
  private static final int MOST_PRODUCTS = 160_000;

  private LayerCalls() {}

  /** Convolutions, with what may be fused into them. */
  static Area blocks() {
    Area area = new Area();

    area.add(REALS, "npx,nd: convolution", (d, m) -> block(d, m, d.maps()));
    area.add(REALS, "npx,nd: convolution", (d, m) -> residual(d, m, d.maps()));
    area.add(REALS, "npx,nd: convolution", LayerCalls::branches);
    return area;
  }

  static Area area() {
    Area area = blocks();
    area.add(REALS, "npx,nd: convolution", (d, m) -> convolution(d, m, d.maps()));
    area.add(REALS, "npx,nd: convolution", LayerCalls::computedWeight);
    area.add(REALS, "npx,nd: deconvolution", (d, m) -> deconvolution(d, m, d.maps()));
    area.add(
        REALS,
        "npx,nd: batchNorm",
        (d, m) -> batchNorm(d, m, d.coin() ? d.maps() : d.ofRank(2, 5)));
    area.add(HOLES, "npx,nd: pooling", (d, m) -> pooling(d, m, d.maps()));
    area.add(HOLES, "npx,nd: activation leakyRelu", (d, m) -> activation(d, m, d.any()));
    area.add(REALS, "npx,nd: fullyConnected", LayerCalls::dense);
    return area;
  }

  static void dense(Draft d, String method) {
    Value x = d.ofRank(2, 5);
    boolean flatten = x.size() / x.extent(0) <= 400 && d.coin();
    int width = flatten ? x.size() / x.extent(0) : x.extent(-1);
    int units = width > 100 ? d.oneOf(1, 3, 16) : d.channels();
    d.call(
        method,
        x,
        d.layerWeight(width, units, width),
        units,
        option("flatten", flatten),
        bias(d, units));
  }

  static Value batchNorm(Draft d, String method, Value x) {
    int axis = d.chance(0.8) && x.rank() > 1 ? 1 : d.axis(x);
    int channels = x.extent(axis);
    return d.call(
        method,
        x,
        d.chance(0.8) ? d.weight(0.5, 1.5, channels) : d.shaped(channels),
        d.layerWeight(1, channels),
        d.state(-0.5, 0.5, channels),
        d.state(0.5, 2, channels),
        option("axis", axis == 1 ? null : axis),
        option("fixGamma", d.chance(0.9) ? d.chance(0.25) : null),
        d.maybe("eps", d.oneOf(List.of(1e-5, 0.01))),
        d.maybe("momentum", 0.75),
        option("useGlobalStats", d.chance(0.15) ? true : null));
  }

  private static Value convolution(Draft d, String method, Value x) {
    int axes = x.rank() - 2;
    int groups = d.chance(0.25) ? d.divisorOf(x.extent(1)) : 1;
    int filters = groups == 1 ? d.channels() : groups * d.oneOf(1, 1, 2, Math.max(1, 16 / groups));
    int[] kernel = kernel(d, x, filters / groups, d.each(axes, i -> d.between(1, 3)));
    int[] dilate = d.each(axes, i -> d.chance(0.2) ? 2 : 1);
    int[] pad =
        d.each(
            axes,
            i ->
                Math.max(
                    d.between(0, kernel[i] / 2),
                    (dilate[i] * (kernel[i] - 1) + 2 - x.extent(i + 2)) / 2));
    return d.call(
        method,
        x,
        weight(d, filters, x.extent(1) / groups, kernel),
        kernel,
        filters,
        unlessAll(1, "stride", d.each(axes, i -> d.chance(0.25) ? 2 : 1)),
        unlessAll(1, "dilate", dilate),
        unlessAll(0, "pad", pad),
        option("numGroup", groups == 1 ? null : groups),
        bias(d, filters));
  }

  private static void deconvolution(Draft d, String method, Value x) {
    int axes = x.rank() - 2;
    int groups = d.chance(0.25) ? d.divisorOf(x.extent(1)) : 1;
    int filters = groups == 1 ? d.channels() : groups * d.oneOf(1, 1, 2);
    int[] kernel = kernel(d, x, filters / groups, d.each(axes, i -> d.between(1, 3)));
    int[] stride = d.each(axes, i -> d.chance(0.4) ? 2 : 1);
    d.call(
        method,
        x,
        weight(d, x.extent(1), filters / groups, kernel),
        kernel,
        filters,
        unlessAll(1, "stride", stride),
        unlessAll(1, "dilate", d.each(axes, i -> d.chance(0.25) ? 2 : 1)),
        unlessAll(0, "pad", d.each(axes, i -> d.between(0, (kernel[i] - 1) / 2))),
        unlessAll(0, "adj", d.each(axes, i -> d.chance(0.3) ? stride[i] - 1 : 0)),
        option("numGroup", groups == 1 ? null : groups),
        bias(d, filters));
  }

  /** A convolution that keeps the spatial extents. */
  private static Value level(Draft d, String method, Value x, int filters) {
    int[] kernel = kernel(d, x, filters, d.each(x.rank() - 2, i -> d.oneOf(1, 3)));
    return d.call(
        method,
        x,
        weight(d, filters, x.extent(1), kernel),
        kernel,
        filters,
        unlessAll(0, "pad", d.each(kernel.length, i -> kernel[i] / 2)),
        bias(d, filters));
  }

  private static void block(Draft d, String method, Value x) {
    Value y = batchNorm(d, d.word("npx.batchNorm nd.batchNorm"), convolution(d, method, x));
    y = d.chance(0.6) ? activation(d, y) : y;
    if (d.chance(0.3)) {
      pooling(d, "npx.pooling", y);
    }
  }

  /** A convolution, a normalization, an activation and a sum, in the usual order or any other. */
  private static void residual(Draft d, String method, Value x) {
    int[] order =
        d.coin() ? d.permutation(4) : d.coin() ? new int[] {0, 1, 3, 2} : new int[] {0, 1, 2, 3};
    Value y = x;
    for (int stage : order) {
      y =
          switch (stage) {
            case 0 -> level(d, method, y, y.extent(1));
            case 1 -> d.chance(0.85) ? batchNorm(d, "npx.batchNorm", y) : y;
            case 2 -> d.chance(0.8) ? activation(d, y) : y;
            default -> sum(d, y, d.chance(0.6) ? x : d.coin() ? d.shaped(y.shape()) : d.beside(y));
          };
    }
    if (d.chance(0.4) && d.steps().size() < 8) {
      sum(d, level(d, method, d.coin() ? activation(d, y) : y, y.extent(1)), d.coin() ? x : y);
    }
  }

  private static void branches(Draft d, String method) {
    Value x = d.maps();
    boolean summed = d.coin();
    Value left = level(d, method, x, d.channels());
    left = d.coin() ? batchNorm(d, "npx.batchNorm", left) : left;
    Value right = level(d, method, x, summed ? left.extent(1) : d.channels());
    if (summed) {
      sum(d, left, right);
    } else if (d.coin()) {
      d.call("nd.concat", List.of(left, right), option("dim", 1));
    } else {
      d.call("np.concatenate", List.of(left, x, right), option("axis", 1));
    }
  }

  /** A weight that is a convolution's result, or ordinary data before. */
  private static void computedWeight(Draft d, String method) {
    Value weight = d.coin() ? d.maps() : level(d, method, d.maps(), d.channels());
    int[] shape =
        d.each(
            weight.rank(),
            i -> i == 0 ? d.between(1, 2) : weight.extent(i) + (i == 1 ? 0 : d.between(0, 1)));
    d.call(
        method,
        d.shaped(shape),
        weight,
        Arrays.copyOfRange(weight.shape(), 2, weight.rank()),
        weight.extent(0));
  }

  private static Value sum(Draft d, Value a, Value b) {
    String method =
        d.word(
            a.tensor().hasShapeOf(b.tensor())
                ? "np.add np.add nd.elemwiseAdd nd.broadcastAdd"
                : "np.add nd.broadcastAdd");
    return d.coin() ? d.call(method, a, b) : d.call(method, b, a);
  }

  private static Value activation(Draft d, Value x) {
    if (d.chance(0.12)) {
      return d.call("nd.clip", x, d.chance(0.8) ? 0.0 : -0.5, d.positiveReal());
    }
    return d.chance(0.15)
        ? d.call("npx.relu", x)
        : activation(d, d.chance(0.8) ? "npx.activation" : "npx.leakyRelu", x);
  }

  private static Value activation(Draft d, String method, Value x) {
    if (method.endsWith("activation")) {
      return d.call(
          method, x, d.coin() ? "RELU" : d.word("SIGMOID TANH SOFTRELU SOFTSIGN LOG_SIGMOID MISH"));
    } else if (x.rank() > 1 && d.chance(0.2)) {
      return d.call(method, x, option("gamma", d.weight(0, 0.5, x.extent(1))));
    }
    return d.call(
        method, x, d.maybe("actType", d.word("ELU GELU LEAKY SELU")), d.maybe("slope", 0.125));
  }

  private static void pooling(Draft d, String method, Value x) {
    int axes = x.rank() - 2;
    String type = d.word("MAX MAX AVG AVG AVG SUM LP");
    Step.Option power =
        option("pValue", type.equals("LP") ? (x.isWithin(0, 100) ? d.between(1, 3) : 2) : null);
    if (d.chance(0.2)) {
      d.call(method, x, option("poolType", type), option("globalPool", true), power);
      return;
    }
    String convention =
        axes == 1 && type.equals("MAX") && d.chance(0.4) ? "SAME" : d.word("VALID VALID FULL");
    int[] kernel = d.each(axes, i -> d.between(1, Math.min(3, x.extent(i + 2))));
    int[] pad = d.each(axes, i -> convention.equals("SAME") ? 0 : d.between(0, kernel[i] / 2));
    // A larger stride could put a last window wholly in the padding, where it has no set value.
    int[] stride =
        d.each(axes, i -> d.between(1, convention.equals("VALID") ? 3 : kernel[i] - pad[i]));
    d.call(
        method,
        x,
        option("kernel", kernel),
        option("poolType", type),
        unlessAll(1, "stride", stride),
        unlessAll(0, "pad", pad),
        option("poolingConvention", convention.equals("VALID") ? null : convention),
        option("countIncludePad", (type.equals("AVG") && d.coin()) ? d.coin() : null),
        power);
  }

  /** The wanted kernel, with extents set to 1 until the layer is cheap. */
  private static int[] kernel(Draft d, Value x, int filters, int[] wanted) {
    for (int axis : d.permutation(wanted.length)) {
      int each = filters * Tensor.sizeOf(wanted);
      if (each * x.size() > MOST_PRODUCTS || each * x.extent(1) > 5000) {
        wanted[axis] = 1;
      }
    }
    return wanted;
  }

  private static Value weight(Draft d, int rows, int columns, int[] kernel) {
    int[] shape = IntStream.concat(IntStream.of(rows, columns), IntStream.of(kernel)).toArray();
    return d.layerWeight(columns * Tensor.sizeOf(kernel), shape);
  }

  private static Step.Option bias(Draft d, int size) {
    return option("bias", d.coin() ? d.layerWeight(1, size) : null);
  }

  private static Step.Option unlessAll(int usual, String name, int[] values) {
    return option(name, IntStream.of(values).allMatch(value -> value == usual) ? null : values);
  }
}
