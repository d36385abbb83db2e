package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.steps.Extents;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Chooses and shuffles rows at random. */
public final class RandomRows {
  /** How far from 1 probabilities may sum: the square root of float32's epsilon, as in NumPy. */
  static final double SUM_TOLERANCE = 3.5e-4;

  private RandomRows() {}

  /**
   * {@return positions chosen at random}
   *
   * @param scope owns the result
   * @param count how many there are to choose from
   * @param request what the options ask for
   */
  public static NDArray choice(Scope scope, long count, ChoiceRequest request) {
    try (OperatorChain chain = new OperatorChain(scope)) {
      return chain.keep(positions(chain, count, request), request.out());
    }
  }

  /**
   * {@return rows chosen at random}
   *
   * @param scope owns the result
   * @param a the array
   * @param request what the options ask for
   */
  public static NDArray choice(Scope scope, NDArray a, ChoiceRequest request) {
    try (OperatorChain chain = new OperatorChain(scope)) {
      return chain.keep(rows(chain, a, positions(chain, rowCount(a), request)), request.out());
    }
  }

  /**
   * Shuffles the rows of an array in place. The library's own shuffle dies on an empty array, and
   * takes only some dtypes.
   *
   * @param scope runs the steps
   * @param x the array
   */
  public static void shuffle(Scope scope, NDArray x) {
    long count = rowCount(x);
    if (x.isReadOnly() || x.storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "Cannot shuffle a " + (x.isReadOnly() ? "read-only" : "sparse") + " array in place");
    }
    if (x.shape().size() > 0) {
      try (OperatorChain chain = new OperatorChain(scope)) {
        chain.keep(rows(chain, x, distinct(chain, count, count)), x);
      }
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

  private static NDArray rows(OperatorChain chain, NDArray a, NDArray positions) {
    Shape row = Extents.between(a.shape(), 1, a.shape().ndim());
    Shape shape = Extents.append(positions.shape(), row.toArray());
    if (shape.size() == 0) {
      return chain.zeros(shape, a.dtype());
    }
    NDArray list = chain.reshape(positions, Shape.of(positions.shape().size()));
    NDArray taken = chain.run("take", chain.cast(a, OperatorChain.carrier(a.dtype())), list);
    return chain.cast(chain.reshape(taken, shape), a.dtype());
  }

  private static NDArray positions(OperatorChain chain, long count, ChoiceRequest request) {
    long wanted = request.size().size();
    if (wanted == 0) {
      return chain.zeros(request.size(), DType.INT64);
    }
    if (request.p() == null) {
      checkEnough(count, request);
      return request.replace()
          ? IntegerSampling.between(chain, 0, count, request.size())
          : chain.reshape(distinct(chain, count, wanted), request.size());
    }
    NDArray p = request.p().in(chain, DType.FLOAT64);
    double[] chances = probabilities("p", p);
    double sum = DoubleStream.of(chances).sum();
    if (chances.length != count || Math.abs(sum - 1) > SUM_TOLERANCE) {
      throw new IllegalArgumentException(
          "p needs %s entries that sum to 1, but has %s that sum to %s"
              .formatted(count, chances.length, sum));
    }
    checkEnough(DoubleStream.of(chances).filter(chance -> chance > 0).count(), request);
    return request.replace()
        ? weighted(chain, chances, request.size())
        : chain.run("_npi_choice", withoutReplacement(count, request.size(), true), p);
  }

  private static void checkEnough(long available, ChoiceRequest request) {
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
  private static NDArray distinct(OperatorChain chain, long count, long wanted) {
    return chain.run(
        "_shuffle", chain.run("_npi_choice", withoutReplacement(count, Shape.of(wanted), false)));
  }

  private static Map<String, String> withoutReplacement(long count, Shape size, boolean weighted) {
    return Map.of(
        "a", Long.toString(count),
        "size", size.toString(),
        "replace", "false",
        "weighted", Boolean.toString(weighted));
  }

  /** The library sums the weights in float32 for each draw, and can step past the last item. */
  private static NDArray weighted(OperatorChain chain, double[] chances, Shape size) {
    double[] ends = chances.clone();
    for (int i = 1; i < ends.length; i++) {
      ends[i] += ends[i - 1];
    }
    double[] draws = new Variates(chain, size, DType.FLOAT64).uniform().toDoubleArray();
    long[] positions = new long[draws.length];
    Arrays.setAll(positions, i -> firstAbove(ends, draws[i] * ends[ends.length - 1]));
    return chain.array(positions, size, DType.INT64);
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
