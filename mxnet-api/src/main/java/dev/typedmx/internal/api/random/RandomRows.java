package dev.typedmx.internal.api.random;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.ops.TakeOptions;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Operand;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Chooses and shuffles rows at random. */
public final class RandomRows {
  /** How far from 1 probabilities may sum: the square root of float32's epsilon, as in NumPy. */
  static final double SUM_TOLERANCE = 3.5e-4;

  private record Choice(Shape size, boolean replace, @Nullable Operand p) {}

  private RandomRows() {}

  public static NDArray choice(
      Scope scope,
      @Nullable NDArray out,
      @Nullable Shape size,
      boolean replace,
      @Nullable Operand p,
      long count) {
    Choice request = new Choice(requireNonNullElse(size, Shape.of()), replace, p);
    return StepScope.one(scope, List.of(), out, s -> positions(s, count, request));
  }

  public static NDArray choice(
      Scope scope,
      @Nullable NDArray out,
      @Nullable Shape size,
      boolean replace,
      @Nullable Operand p,
      NDArray a) {
    return StepScope.one(
        scope,
        List.of(),
        out,
        s -> {
          Shape wanted = requireNonNullElse(size, Shape.of());
          return p == null && !NDArrays.hasValues(a) && s.keepsFree(a) && wanted.size() > 0
              ? freeRows(s, a, new Choice(wanted, replace, null))
              : rows(s, a, choice(s, null, size, replace, p, rowCount(a)));
        });
  }

  /** Equally likely rows, of however many a trace is given. */
  private static NDArray freeRows(StepScope s, NDArray a, Choice request) {
    checkEnough(StepScope.unnotedShape(a).get(0), request);
    Shape size = request.size();
    NDArray chosen =
        request.replace()
            ? s.np.remainder(
                IntegerSampling.between(s, 0, 1L << 53, Shape.of(size.size())), s.extent(a, 0))
            : s.np.take(s.nd.shuffle(s.positions(a, 0)), s.np.arange(size.size()));
    return s.np.take(a, s.reshape(chosen, size), o -> o.axis(0));
  }

  public static void shuffle(Scope scope, NDArray x) {
    long count = rowCount(x);
    if (x.isReadOnly() || x.storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "Cannot shuffle a " + (x.isReadOnly() ? "read-only" : "sparse") + " array in place");
    }
    if (x.shape().size() > 0) {
      StepScope.one(scope, List.of(x), x, s -> rows(s, x, distinct(s, count, count)));
    }
  }

  /** Waits for a list of probabilities, and checks each. */
  static double[] probabilities(String name, NDArray array) {
    if (array.shape().ndim() != 1 || array.shape().size() == 0) {
      throw new IllegalArgumentException(
          name + " must have one axis and some elements, but has shape " + array.shape());
    }
    double[] values = array.toDoubleArray();
    for (double value : values) {
      if (Double.isNaN(value) || value < 0 || value > 1 + SUM_TOLERANCE) {
        throw new IllegalArgumentException(name + " must be from 0 to 1, but holds " + value);
      }
    }
    return values;
  }

  private static long rowCount(NDArray a) {
    if (a.shape().ndim() == 0) {
      throw new IllegalArgumentException("A 0-d array has no rows to choose or shuffle");
    }
    return a.shape().get(0);
  }

  private static NDArray rows(StepScope s, NDArray a, NDArray positions) {
    Shape row = Extents.between(a.shape(), 1, a.shape().ndim());
    Shape shape = Extents.append(positions.shape(), row.toArray());
    if (shape.size() == 0) {
      return s.zeros(shape, a.dtype());
    }
    NDArray list = s.reshape(positions, Shape.of(positions.shape().size()));
    // The positions are in range, and this mode does not wait to check them.
    NDArray taken =
        s.nd.take(
            s.cast(a, Promotion.indexable(a.dtype())), list, o -> o.mode(TakeOptions.Mode.CLIP));
    return s.cast(s.reshape(taken, shape), a.dtype());
  }

  private static NDArray positions(StepScope s, long count, Choice request) {
    long wanted = request.size().size();
    if (wanted == 0) {
      return s.zeros(request.size(), DType.INT64);
    }
    if (request.p() == null) {
      checkEnough(count, request);
      return request.replace()
          ? IntegerSampling.between(s, 0, count, request.size())
          : s.reshape(distinct(s, count, wanted), request.size());
    }
    NDArray p = request.p().in(s, DType.FLOAT64);
    double[] chances = probabilities("p", p);
    double sum = DoubleStream.of(chances).sum();
    if (chances.length != count || Math.abs(sum - 1) > SUM_TOLERANCE) {
      throw new IllegalArgumentException(
          "p needs %s entries that sum to 1, but has %s that sum to %s"
              .formatted(count, chances.length, sum));
    }
    checkEnough(DoubleStream.of(chances).filter(chance -> chance > 0).count(), request);
    return request.replace()
        ? weighted(s, chances, request.size())
        : s.bare.choice(count, o -> o.size(request.size()).replace(false).p(p));
  }

  private static void checkEnough(long available, Choice request) {
    if (available < (request.replace() ? 1 : request.size().size())) {
      throw new IllegalArgumentException(
          "Cannot choose %s from %s possible items%s"
              .formatted(
                  request.size().size(),
                  available,
                  request.replace() ? "" : " without replacement"));
    }
  }

  /** The library chooses a fair subset, but leaves much of it in order. */
  private static NDArray distinct(StepScope s, long count, long wanted) {
    return s.nd.shuffle(s.bare.choice(count, o -> o.size(wanted).replace(false)));
  }

  /** The library sums the weights in float32 for each draw, and can step past the last item. */
  private static NDArray weighted(StepScope s, double[] chances, Shape size) {
    double[] ends = chances.clone();
    for (int i = 1; i < ends.length; i++) {
      ends[i] += ends[i - 1];
    }
    double[] draws = new Variates(s, size, DType.FLOAT64).uniform().toDoubleArray();
    long[] positions = new long[draws.length];
    Arrays.setAll(positions, i -> firstAbove(ends, draws[i] * ends[ends.length - 1]));
    return s.array(positions, size, DType.INT64);
  }

  private static int firstAbove(double[] ascending, double value) {
    int low = 0;
    int high = ascending.length - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ascending[middle] > value) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
