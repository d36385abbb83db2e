package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.Arrays;
import java.util.function.Function;

/** Convolution and its transpose, from their definitions. */
final class Convolutions {
  private Convolutions() {}

  static Tensor of(Step step, Function<Integer, Tensor> values) {
    boolean transposed = step.name().equals("deconvolution");
    Tensor data = values.apply(step.operand(0));
    double[] weight = values.apply(step.operand(1)).reals();
    int[] kernel = step.arguments().get(2).wholes();
    int filters = step.arguments().get(3).wholes()[0];
    int[] stride = step.wholes("stride", kernel.length, 1);
    int[] dilate = step.wholes("dilate", kernel.length, 1);
    int[] pad = step.wholes("pad", kernel.length, 0);
    int[] adj = step.wholes("adj", kernel.length, 0);
    int[] from = Window.spatial(data.shape());
    int[] to = new int[kernel.length];
    for (int i = 0; i < to.length; i++) {
      int reach = dilate[i] * (kernel[i] - 1) + 1 - 2 * pad[i];
      to[i] =
          transposed
              ? (from[i] - 1) * stride[i] + reach + adj[i]
              : (from[i] - reach) / stride[i] + 1;
    }
    int[][] taps =
        transposed
            ? Window.taps(to, from, kernel, stride, dilate, pad)
            : Window.taps(from, to, kernel, stride, dilate, pad);
    int batch = data.shape()[0];
    int channels = data.shape()[1];
    int groups = step.whole("numGroup", 1);
    int ins = channels / groups;
    int outs = filters / groups;
    int width = Tensor.sizeOf(kernel);
    int inSize = Tensor.sizeOf(from);
    int outSize = Tensor.sizeOf(to);
    double[] x = data.reals();
    double[] y = new double[batch * filters * outSize];
    // A weight's row is for a filter, or for a channel if transposed. A patch lies as a row does.
    double[] patch = new double[(transposed ? outs : ins) * width];
    for (int block = 0; block < batch * groups; block++) {
      int group = block % groups;
      for (int place = 0; place < taps.length; place++) {
        if (transposed) {
          Arrays.fill(patch, 0);
          for (int c = 0; c < ins; c++) {
            addRow(patch, x[(block * ins + c) * inSize + place], weight, group * ins + c);
          }
          scatter(patch, taps[place], y, block * outs * outSize, outSize);
        } else {
          gather(patch, taps[place], x, block * ins * inSize, inSize);
          for (int f = 0; f < outs; f++) {
            y[(block * outs + f) * outSize + place] = timesRow(patch, weight, group * outs + f);
          }
        }
      }
    }
    if (step.options().containsKey("bias")) {
      double[] bias = values.apply(Program.id(step.word("bias", ""))).reals();
      Arrays.setAll(y, i -> y[i] + bias[i / outSize % filters]);
    }
    return Tensor.of(Window.shape(batch, filters, to), y);
  }

  private static void gather(double[] patch, int[] taps, double[] x, int start, int plane) {
    for (int i = 0, channel = start; i < patch.length; channel += plane) {
      for (int tap : taps) {
        patch[i++] = tap < 0 ? 0 : x[channel + tap];
      }
    }
  }

  private static void scatter(double[] patch, int[] taps, double[] y, int start, int plane) {
    for (int i = 0, channel = start; i < patch.length; channel += plane) {
      for (int tap : taps) {
        if (tap >= 0) {
          y[channel + tap] += patch[i];
        }
        i++;
      }
    }
  }

  private static double timesRow(double[] patch, double[] weight, int row) {
    double sum = 0;
    for (int i = 0, at = row * patch.length; i < patch.length; i++) {
      sum += patch[i] * weight[at + i];
    }
    return sum;
  }

  private static void addRow(double[] patch, double factor, double[] weight, int row) {
    for (int i = 0, at = row * patch.length; i < patch.length; i++) {
      patch[i] += factor * weight[at + i];
    }
  }
}
