package dev.typedmx.api.programs.catalogue;

import dev.typedmx.DType;
import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * Finds operands for recipes: an array that the program has, where one suits, or else a new one.
 */
final class Draft extends Sheet {
  private static final int FINE = 1 << 14;

  private final boolean tied = chance(0.3);

  Draft(SplittableRandom random, Flavour flavour, Bench bench) {
    super(random, flavour, bench);
  }

  boolean isWhole() {
    return flavour == Flavour.WHOLE;
  }

  /** A new input. */
  Value data(int... shape) {
    return input(Input.Role.DATA, dtype, shape, isWhole() ? wholeFill() : realFill());
  }

  /** A new parameter, with values from a range. */
  Value weight(double low, double high, int... shape) {
    return input(Input.Role.WEIGHT, dtype, shape, ranged(low, high));
  }

  /** A layer's weight, scaled to keep its sums of so many terms small. */
  Value layerWeight(int terms, int... shape) {
    double bound = Math.min(1, 2 / Math.sqrt(terms));
    return existing(flavour == Flavour.CONVNET ? 0.1 : 0.3, x -> Arrays.equals(x.shape(), shape))
        .orElseGet(() -> weight(-bound, bound, shape));
  }

  Value state(double low, double high, int size) {
    return input(Input.Role.STATE, dtype, new int[] {size}, ranged(low, high));
  }

  Value positions(DType type, int low, int high, int... shape) {
    return input(Input.Role.POSITIONS, type, shape, Fill.drawn(between(0, 999), low, high, 1));
  }

  /** Positions on an axis, in a dtype that the classic operators take. */
  Value indices(int extent, int... shape) {
    return positions(oneOf(List.of(DType.INT32, DType.INT64, DType.FLOAT32)), 0, extent - 1, shape);
  }

  /** An array with at least one axis. */
  Value any() {
    return such(x -> x.rank() > 0).orElseGet(() -> data(shapeOfRank(between(1, 4))));
  }

  Value anyOrScalar() {
    return such(x -> true).orElseGet(this::any);
  }

  Value small(int most) {
    return such(x -> x.rank() > 0 && x.size() <= most)
        .orElseGet(() -> data(factors(between(1, Math.min(most, 24)), between(1, 3))));
  }

  Value ofRank(int low, int high) {
    Optional<Value> found = such(x -> x.rank() >= low && x.rank() <= high);
    int rank = between(low, high);
    if (found.isEmpty() && !pool.isEmpty() && chance(0.7)) {
      Value x = anyOrScalar();
      return call("np.reshape", x, factors(x.size(), rank));
    }
    return found.orElseGet(() -> data(shapeOfRank(rank)));
  }

  /** Images or signals: a batch, channels and up to three spatial axes. */
  Value maps() {
    return such(x -> x.rank() >= 3 && x.extent(1) <= 64 && x.size() <= 3200)
        .orElseGet(() -> data(shapeOfRank(flavour == Flavour.CONVNET ? 4 : oneOf(3, 4, 4, 5))));
  }

  Value shaped(int... shape) {
    return existing(0.7, x -> Arrays.equals(x.shape(), shape))
        .orElseGet(() -> isWhole() || coin() ? data(shape) : weight(-1, 1, shape));
  }

  /** An array that broadcasts with another. */
  Value beside(Value other) {
    return existing(0.6, x -> x.rank() > 0 && broadcasts(x, other))
        .orElseGet(() -> shaped(thinned(other.shape())));
  }

  /** A shape that broadcasts with this one: some extents are 1, and some first axes are gone. */
  int[] thinned(int[] shape) {
    int[] thin =
        each(shape.length, i -> shape[i] == 1 ? oneOf(1, 1, 2) : chance(0.4) ? 1 : shape[i]);
    return Arrays.copyOfRange(thin, chance(0.3) ? between(0, thin.length - 1) : 0, thin.length);
  }

  /** The array if it is within a range, or else a function of it that is. */
  Value within(Value x, double low, double high) {
    if (x.isWithin(low, high)) {
      return x;
    }
    Unsuitable.unless(!isWhole());
    Value unit = call("npx.sigmoid", x);
    return unit.isWithin(low, high)
        ? unit
        : call("nd.add", call("nd.multiply", unit, 0.5), Math.max(low, Math.min(0.25, high - 0.5)));
  }

  /** A number to combine with the program's arrays. */
  Object number() {
    if (isWhole()) {
      return oneOf(List.of(1L, 2L, 3L, 7L, -5L, 300L, 16_777_217L, 3_000_000_001L));
    }
    return chance(0.8) ? (Object) real() : (Object) between(-2, 3);
  }

  int[] shapeOfRank(int rank) {
    boolean layered = flavour.isGraph() || flavour == Flavour.MIXED;
    int channels = layered || chance(0.25) ? channels() : between(1, 5);
    int most = rank == 5 ? 3 : rank == 4 ? (channels > 16 ? 4 : 6) : 8;
    // Sorts change their method above 16 elements.
    return rank == 1
        ? new int[] {oneOf(1, 3, 5, 16, 48, 200)}
        : each(
            rank,
            i ->
                i == 0
                    ? oneOf(1, 2, 2, 3)
                    : i == 1 ? channels : between(chance(0.2) ? 1 : 2, most));
  }

  /** The latest result if it suits, more often than not; or else any array that does. */
  Optional<Value> such(Predicate<Value> suits) {
    if (!pool.isEmpty() && chance(0.65) && suits.test(pool.get(pool.size() - 1))) {
      return Optional.of(pool.get(pool.size() - 1));
    }
    return existing(1, suits);
  }

  Optional<Value> existing(double probability, Predicate<Value> suits) {
    List<Value> suited = pool.stream().filter(suits).toList();
    return suited.isEmpty() || !chance(probability) ? Optional.empty() : Optional.of(oneOf(suited));
  }

  private static boolean broadcasts(Value a, Value b) {
    long size = 1;
    for (int back = 1; back <= Math.max(a.rank(), b.rank()); back++) {
      int left = back <= a.rank() ? a.extent(-back) : 1;
      int right = back <= b.rank() ? b.extent(-back) : 1;
      if (left != right && left != 1 && right != 1) {
        return false;
      }
      size *= Math.max(left, right);
    }
    return size <= 4000;
  }

  private Fill ranged(double low, double high) {
    int divisor = isWhole() ? 1 : tied && high - low >= 1 && coin() ? 4 : FINE;
    return Fill.drawn(
        between(0, 999),
        (long) Math.ceil(low * divisor),
        (long) Math.floor(high * divisor),
        divisor);
  }

  private Fill realFill() {
    if (flavour == Flavour.HOLES) {
      return (tied ? Fill.drawn(between(0, 999), -6, 6, 2) : ranged(-2, 2)).withHoles();
    }
    return tied ? Fill.drawn(between(0, 999), -3, 4, 2) : ranged(-2, 2);
  }

  private Fill wholeFill() {
    int seed = between(0, 999);
    if (dtype == DType.UINT8) {
      return Fill.drawn(seed, 0, oneOf(5, 255), 1);
    }
    // Neighbours above 2^24 are one float, and above 2^53 one double.
    long large = 1L << (dtype == DType.INT32 ? oneOf(24, 30) : oneOf(24, 40, 53, 61));
    return switch (between(0, 2)) {
      case 0 -> Fill.drawn(seed, -6, 9, 1);
      case 1 -> Fill.drawn(seed, large, large + 9, 1);
      default -> Fill.drawn(seed, -large, large, 1);
    };
  }
}
