package dev.typedmx.api.values;

import dev.typedmx.Shape;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A convolution or its transpose in plain loops, with a batch of two and the channels first. */
record PlainConvolution(
    boolean transposed, int groups, int channels, int filters, boolean bias, List<Axis> axes) {
  /** The window along one axis of the data. Only a deconvolution has an adjustment. */
  record Axis(int extent, int kernel, int stride, int dilate, int pad, int adj) {
    int span() {
      return dilate * (kernel - 1) + 1;
    }
  }

  private static final int BATCH = 2;

  long[] resultExtents() {
    return axes.stream()
        .mapToLong(
            a ->
                transposed
                    ? a.stride * (a.extent - 1L) + a.span() - 2L * a.pad + a.adj
                    : Math.floorDiv(a.extent + 2 * a.pad - a.span(), a.stride) + 1L)
        .toArray();
  }

  List<Shape> shapes() {
    Shape data = shape(BATCH, channels, axes.stream().mapToLong(Axis::extent));
    LongStream kernel = axes.stream().mapToLong(Axis::kernel);
    Shape weight =
        transposed
            ? shape(channels, filters / groups, kernel)
            : shape(filters, channels / groups, kernel);
    return bias ? List.of(data, weight, Shape.of(filters)) : List.of(data, weight);
  }

  double[][] run(double[][] in) {
    long[] extents = axes.stream().mapToLong(Axis::extent).toArray();
    long[] results = resultExtents();
    int pixels = (int) Shape.of(extents).size();
    int outs = (int) Shape.of(results).size();
    int taps = axes.stream().mapToInt(Axis::kernel).reduce(1, (a, b) -> a * b);
    int ownChannels = channels / groups;
    int ownFilters = filters / groups;
    double[] y =
        IntStream.range(0, BATCH * filters * outs)
            .mapToDouble(i -> bias ? in[2][i / outs % filters] : 0)
            .toArray();
    for (int place = 0; place < (transposed ? pixels : outs); place++) {
      for (int tap = 0; tap < taps; tap++) {
        int reached =
            transposed ? reach(place, tap, extents, results) : reach(place, tap, results, extents);
        for (int i = 0; reached >= 0 && i < BATCH * filters * ownChannels; i++) {
          int n = i / ownChannels / filters;
          int f = i / ownChannels % filters;
          int c = f / ownFilters * ownChannels + i % ownChannels;
          int w = transposed ? c * ownFilters + f % ownFilters : f * ownChannels + i % ownChannels;
          y[(n * filters + f) * outs + (transposed ? reached : place)] +=
              in[0][(n * channels + c) * pixels + (transposed ? place : reached)]
                  * in[1][w * taps + tap];
        }
      }
    }
    return new double[][] {y};
  }

  /** Where one tap of the window of a coarse pixel falls among the fine ones, or -1. */
  private int reach(int place, int tap, long[] coarse, long[] fine) {
    long reached = 0;
    long scale = 1;
    long rest = place;
    int taps = tap;
    for (int i = axes.size() - 1; i >= 0; i--) {
      Axis a = axes.get(i);
      long at = rest % coarse[i] * a.stride - a.pad + (long) (taps % a.kernel) * a.dilate;
      if (at < 0 || at >= fine[i]) {
        return -1;
      }
      reached += at * scale;
      scale *= fine[i];
      rest /= coarse[i];
      taps /= a.kernel;
    }
    return (int) reached;
  }

  private static Shape shape(long first, long second, LongStream rest) {
    return Shape.of(LongStream.concat(LongStream.of(first, second), rest).toArray());
  }
}
