package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The normalizations that oneDNN runs or that lack a float64 kernel, from their definitions. */
final class Normalizations {
  private Normalizations() {}

  /** The mean and the biased variance of each group of elements. */
  private static final class Moments {
    final double[] mean;
    final double[] variance;

    Moments(double[] mean, double[] variance) {
      this.mean = mean;
      this.variance = variance;
    }

    /** Elements take turns among the groups, in runs of a length. */
    static Moments of(double[] x, int groups, int run) {
      Moments moments = new Moments(new double[groups], new double[groups]);
      double count = (double) x.length / groups;
      for (int i = 0; i < x.length; i++) {
        moments.mean[i / run % groups] += x[i];
      }
      Arrays.setAll(moments.mean, group -> moments.mean[group] / count);
      for (int i = 0; i < x.length; i++) {
        double deviation = x[i] - moments.mean[i / run % groups];
        moments.variance[i / run % groups] += deviation * deviation / count;
      }
      return moments;
    }

    double standardized(double x, int group, double eps) {
      return (x - mean[group]) / Math.sqrt(variance[group] + eps);
    }
  }

  /** The result, and in training also the moving mean and variance afterwards. */
  static List<Tensor> batch(Step step, Function<Integer, Tensor> values, boolean training) {
    Tensor data = values.apply(step.operand(0));
    double[] gamma = values.apply(step.operand(1)).reals();
    double[] beta = values.apply(step.operand(2)).reals();
    Tensor mean = values.apply(step.operand(3));
    Tensor variance = values.apply(step.operand(4));
    int[] shape = data.shape();
    int axis = Math.floorMod(step.whole("axis", 1), shape.length);
    int run = Tensor.sizeOf(Arrays.copyOfRange(shape, axis + 1, shape.length));
    boolean moves = training && step.usesBatchStatistics();
    Moments used =
        moves
            ? Moments.of(data.reals(), shape[axis], run)
            : new Moments(mean.reals(), variance.reals());
    double eps = step.real("eps", 1e-3);
    boolean fixed = step.flag("fixGamma", false);
    double least = step.name().endsWith("Relu") ? 0 : Double.NEGATIVE_INFINITY;
    Tensor result =
        data.with(
            i -> {
              int c = i / run % shape[axis];
              double scaled = used.standardized(data.reals()[i], c, eps) * (fixed ? 1 : gamma[c]);
              return Math.max(least, scaled + beta[c]);
            });
    double kept = step.real("momentum", 0.9);
    return moves
        ? List.of(
            result,
            mean.with(c -> kept * mean.reals()[c] + (1 - kept) * used.mean[c]),
            variance.with(c -> kept * variance.reals()[c] + (1 - kept) * used.variance[c]))
        : List.of(result);
  }

  static Tensor instance(Step step, Function<Integer, Tensor> values) {
    Tensor data = values.apply(step.operand(0));
    double[] gamma = values.apply(step.operand(1)).reals();
    double[] beta = values.apply(step.operand(2)).reals();
    int run = Tensor.sizeOf(Window.spatial(data.shape()));
    Moments moments = Moments.of(data.reals(), data.size() / run, run);
    double eps = step.real("eps", 1e-3);
    return data.with(
        i -> {
          int c = i / run % gamma.length;
          return moments.standardized(data.reals()[i], i / run, eps) * gamma[c] + beta[c];
        });
  }

  static Tensor localResponse(Step step, Tensor data) {
    int size = step.arguments().get(1).wholes()[0];
    int channels = data.shape()[1];
    int run = Tensor.sizeOf(Window.spatial(data.shape()));
    double alpha = step.real("alpha", 1e-4);
    double beta = step.real("beta", 0.75);
    double constant = step.real("knorm", 2);
    double[] x = data.reals();
    return data.with(
        i -> {
          int c = i / run % channels;
          double sum = 0;
          for (int near = Math.max(0, c - size / 2);
              near <= Math.min(channels - 1, c + size / 2);
              near++) {
            sum += x[i + (near - c) * run] * x[i + (near - c) * run];
          }
          return x[i] * Math.pow(constant + alpha / size * sum, -beta);
        });
  }
}
