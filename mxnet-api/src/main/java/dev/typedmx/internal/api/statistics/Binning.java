package dev.typedmx.internal.api.statistics;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.NpHistogramOptions.Bins;
import org.jspecify.annotations.Nullable;

/** The bins of a histogram, as the caller gave them: by their edges, a rule, or else a count. */
public record Binning(@Nullable NDArray edges, @Nullable Bins rule, int count) {
  public static Binning of(NDArray edges) {
    return new Binning(edges, null, 0);
  }

  public static Binning of(Bins rule) {
    return new Binning(null, rule, 0);
  }

  public static Binning of(int count) {
    return new Binning(null, null, count);
  }
}
