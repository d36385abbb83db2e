package dev.typedmx.api.gradients;

import java.util.List;
import java.util.stream.IntStream;

/** Pooling in plain Java, of maps that are stored one after another, each with three axes. */
final class PlainPooling {
  /** The windows along one axis. */
  record Axis(int extent, int kernel, int stride, int pad) {
    static final Axis NONE = new Axis(1, 1, 1, 0);

    int windows(String convention) {
      int room = extent + 2 * pad - kernel;
      return switch (convention) {
        case "valid" -> room / stride + 1;
        case "full" -> (room + stride - 1) / stride + 1;
        default -> (extent + stride - 1) / stride;
      };
    }

    int[] places(int window) {
      int start = window * stride - pad;
      return IntStream.range(Math.max(0, start), Math.min(extent, start + kernel)).toArray();
    }

    /** A window counts the padding, but not what lies past that. */
    int padded(int window) {
      return Math.min(kernel, extent + 2 * pad - window * stride);
    }
  }

  final double[] values;
  final double[] gradient;
  private final double[] data;
  private final String type;

  /** The type is max, sum, lp (with p = 2), avg, or mean for an average that leaves out padding. */
  PlainPooling(double[] data, List<Axis> axes, String type, String convention) {
    this.data = data;
    this.type = type;
    Axis d = axes.get(0);
    Axis h = axes.size() > 1 ? axes.get(1) : Axis.NONE;
    Axis w = axes.size() > 2 ? axes.get(2) : Axis.NONE;
    int[] counts = {d.windows(convention), h.windows(convention), w.windows(convention)};
    int maps = data.length / (d.extent * h.extent * w.extent);
    values = new double[maps * counts[0] * counts[1] * counts[2]];
    gradient = new double[data.length];
    for (int at = 0; at < values.length; at++) {
      int k = at % counts[2];
      int j = at / counts[2] % counts[1];
      int i = at / counts[2] / counts[1] % counts[0];
      int map = at / counts[2] / counts[1] / counts[0];
      int[] places =
          IntStream.of(d.places(i))
              .flatMap(z -> IntStream.of(h.places(j)).map(y -> (map * d.extent + z) * h.extent + y))
              .flatMap(row -> IntStream.of(w.places(k)).map(x -> row * w.extent + x))
              .toArray();
      values[at] = pool(places, d.padded(i) * h.padded(j) * w.padded(k), head(at));
    }
  }

  /** The head gradient of a result. */
  static double head(int at) {
    return 1 + at % 7;
  }

  private double pool(int[] places, int padded, double head) {
    if (type.equals("max")) {
      int best = IntStream.of(places).reduce((a, b) -> data[b] > data[a] ? b : a).orElseThrow();
      gradient[best] += head;
      return data[best];
    }
    if (type.equals("lp")) {
      double norm = Math.sqrt(IntStream.of(places).mapToDouble(i -> data[i] * data[i]).sum());
      IntStream.of(places).forEach(i -> gradient[i] += head * data[i] / norm);
      return norm;
    }
    double divisor = type.equals("sum") ? 1 : type.equals("avg") ? padded : places.length;
    IntStream.of(places).forEach(i -> gradient[i] += head / divisor);
    return IntStream.of(places).mapToDouble(i -> data[i] / divisor).sum();
  }
}
