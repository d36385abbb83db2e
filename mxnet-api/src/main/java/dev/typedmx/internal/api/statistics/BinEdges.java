package dev.typedmx.internal.api.statistics;

import dev.typedmx.NDArray;
import java.util.stream.IntStream;

/** The rising edges of a histogram's bins. */
final class BinEdges {
  // Java holds an edge and a count for each.
  private static final int MAX_BINS = 1 << 24;

  private final double[] edges;
  private final int count;
  private final double binsPerUnit;

  BinEdges(double[] edges) {
    this.edges = edges;
    count = edges.length - 1;
    binsPerUnit = count / (edges[count] - edges[0]);
  }

  static BinEdges even(double first, double last, double bins) {
    if (!(bins >= 1 && bins <= MAX_BINS)) {
      throw new IllegalArgumentException(
          "bins must come to between 1 and %s bins, but comes to %s"
              .formatted(MAX_BINS, (long) bins));
    }
    double step = (last - first) / bins;
    double[] edges = new double[(int) bins + 1];
    for (int i = 0; i < edges.length; i++) {
      edges[i] = i == bins ? last : i * step + first;
    }
    return new BinEdges(edges);
  }

  static BinEdges given(NDArray bins) {
    double[] edges = bins.toDoubleArray();
    if (bins.shape().ndim() != 1
        || edges.length < 2
        || !IntStream.range(1, edges.length).allMatch(i -> edges[i - 1] <= edges[i])) {
      throw new IllegalArgumentException(
          "bins must be two or more rising edges on one axis, but is " + bins);
    }
    return new BinEdges(edges);
  }

  /** How many bins there are. */
  int count() {
    return count;
  }

  double[] toArray() {
    return edges.clone();
  }

  /** The bin of a value, or the number of bins if it is in none. */
  int binOf(double value) {
    if (!(value >= edges[0] && value <= edges[count])) {
      return count;
    }
    int guess = Math.min((int) ((value - edges[0]) * binsPerUnit), count - 1);
    if (edges[guess] <= value && value < edges[guess + 1]) {
      return guess;
    }
    int low = 0;
    int high = count - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (edges[middle] <= value) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** How many of some values come before each edge. The last edge counts those on it too. */
  int[] ranksIn(double[] sorted) {
    int[] ranks = new int[edges.length];
    for (int i = 0; i <= count; i++) {
      int high = sorted.length;
      while (ranks[i] < high) {
        int middle = (ranks[i] + high) >>> 1;
        if (sorted[middle] < edges[i] || (i == count && sorted[middle] == edges[i])) {
          ranks[i] = middle + 1;
        } else {
          high = middle;
        }
      }
    }
    return ranks;
  }
}
