package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.stream.IntStream;

/** Pooling, from its definition. */
final class Pooling {
  private Pooling() {}

  static Tensor of(Step step, Tensor data) {
    int[] from = Window.spatial(data.shape());
    int axes = from.length;
    boolean global = step.flag("globalPool", false);
    int[] kernel = global ? from : step.wholes("kernel", axes, 1);
    int[] stride = step.wholes("stride", axes, 1);
    int[] pad = global ? new int[axes] : step.wholes("pad", axes, 0);
    int[] to = new int[axes];
    for (int i = 0; i < axes; i++) {
      int room = from[i] + 2 * pad[i] - kernel[i];
      to[i] =
          switch (global ? "VALID" : step.word("poolingConvention", "VALID")) {
            case "FULL" -> (room + stride[i] - 1) / stride[i] + 1;
            case "SAME" -> (from[i] + stride[i] - 1) / stride[i];
            default -> room / stride[i] + 1;
          };
    }
    int[] adjacent = IntStream.range(0, axes).map(axis -> 1).toArray();
    int[][] taps = Window.taps(from, to, kernel, stride, adjacent, pad);
    int[] shape = Window.shape(data.shape()[0], data.shape()[1], to);
    String type = step.word("poolType", "MAX");
    int power = type.equals("LP") ? step.whole("pValue", 2) : 1;
    int counted = step.flag("countIncludePad", true) ? Window.PADDING : 0;
    int plane = Tensor.sizeOf(from);
    double[] y = new double[Tensor.sizeOf(shape)];
    for (int i = 0; i < y.length; i++) {
      double most = Double.NEGATIVE_INFINITY;
      double sum = 0;
      int count = 0;
      for (int tap : taps[i % taps.length]) {
        count += tap >= counted ? 1 : 0;
        if (tap >= 0) {
          double x = data.reals()[i / taps.length * plane + tap];
          most = Math.max(most, x);
          sum += power == 1 ? x : Math.pow(x, power);
        }
      }
      y[i] =
          switch (type) {
            case "MAX" -> most;
            case "AVG" -> sum / count;
            default -> power == 1 ? sum : Math.pow(sum, 1.0 / power);
          };
    }
    return Tensor.of(shape, y);
  }
}
