package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.NpHistogramOptions.Bins;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the bins of a histogram, and fills them. */
public final class Histograms {
  private Histograms() {}

  /** The body of {@code histogram}. */
  public static List<NDArray> histogram(
      Scope scope,
      NDArray a,
      Binning bins,
      double @Nullable [] range,
      @Nullable NDArray weights,
      boolean density) {
    check(scope, a, bins, range, weights);
    NDArray given = bins.edges();
    DType real =
        Promotion.real(
            Promotion.of(Stream.of(a, given, weights).flatMap(Stream::ofNullable).toList()));
    return StepScope.all(
        scope,
        s -> {
          NDArray carried =
              s.cast(a, a.dtype() == DType.UINT64 ? DType.FLOAT64 : Promotion.wide(a.dtype()));
          NDArray data = a.shape().ndim() == 1 ? carried : s.np.ravel(carried);
          BinEdges edges =
              given == null ? evenEdges(s, data, a.dtype(), bins, range) : BinEdges.given(given);
          BinTotals totals = new BinTotals(s, edges);
          NDArray hist = weights == null ? totals.counts(data) : totals.sums(data, weights);
          NDArray shown =
              given == null
                  ? vector(s, edges, a.dtype().isFloatingPoint() ? a.dtype() : real)
                  : s.np.copy(given);
          if (density) {
            NDArray exact = given == null ? s.array(edges.toArray()) : given;
            return List.of(s.as(density(s, hist, exact), real), shown);
          }
          return List.of(weights == null ? hist : s.as(hist, weights.dtype()), shown);
        });
  }

  private static void check(
      Scope scope, NDArray a, Binning bins, double @Nullable [] range, @Nullable NDArray weights) {
    if (Scopes.isTracing(scope)
        && (weights != null || bins.rule() != null || (bins.edges() == null && range == null))) {
      throw new IllegalStateException(
          "histogram cannot read values while tracing. So it needs a range or edges, and takes no weights and no rule for the bins.");
    }
    if (weights != null && bins.rule() != null) {
      throw new IllegalArgumentException(
          "The rule "
              + bins.rule()
              + " for bins takes no weights. Give a number of bins, or their edges.");
    }
    if (weights != null && !weights.shape().equals(a.shape())) {
      throw new IllegalArgumentException(
          "weights must have the shape " + a.shape() + ", but have " + weights.shape());
    }
  }

  private static NDArray density(StepScope s, NDArray hist, NDArray edges) {
    NDArray counts = s.as(hist, DType.FLOAT64);
    NDArray widths = s.np.diff(s.as(edges, DType.FLOAT64));
    return s.np.divide(s.np.divide(counts, widths), s.np.sum(counts));
  }

  private static BinEdges evenEdges(
      StepScope s, NDArray data, DType dtype, Binning bins, double @Nullable [] asked) {
    double[] range =
        asked != null
            ? asked
            : StepScope.isEmpty(data) ? new double[] {0, 1} : NDArrays.range(data);
    if (range.length != 2 || range[0] > range[1] || !Double.isFinite(range[1] - range[0])) {
      throw new IllegalArgumentException(
          "The range must be two finite numbers in order, but is " + Arrays.toString(range));
    }
    double margin = range[0] == range[1] ? 0.5 : 0;
    Span span = new Span(s, range[0] - margin, range[1] + margin, dtype);
    Bins rule = bins.rule();
    return span.cut(rule == null ? bins.count() : span.binsBy(rule, data, asked == null));
  }

  private static NDArray vector(StepScope s, BinEdges edges, DType dtype) {
    return s.array(edges.toArray(), Shape.of(edges.count() + 1L), dtype);
  }

  /** The outer edges, for elements of a dtype. */
  private record Span(StepScope s, double first, double last, DType dtype) {
    /** Reals are compared with the edges that the caller gets, which are rounded. */
    BinEdges cut(double bins) {
      BinEdges exact = BinEdges.even(first, last, bins);
      return dtype.isFloatingPoint() && dtype != DType.FLOAT64
          ? new BinEdges(vector(s, exact, dtype).toDoubleArray())
          : exact;
    }

    double binsBy(Bins rule, NDArray data, boolean ofElements) {
      BinEdges whole = cut(1);
      double[] inside =
          DoubleStream.of(data.toDoubleArray()).filter(x -> whole.binOf(x) == 0).sorted().toArray();
      if (inside.length == 0) {
        return 1;
      }
      // The two distances are rounded alike, so that their ratio is a whole number where it should
      // be.
      DoubleUnaryOperator rounding =
          x -> dtype == DType.FLOAT32 && Math.abs(x) <= Float.MAX_VALUE ? (float) x : x;
      double width = new BinWidths(inside, rounding, this::cut).by(rule);
      double distance = ofElements ? rounding.applyAsDouble(last - first) : last - first;
      return width == 0 ? 1 : Math.ceil(distance / width);
    }
  }
}
