package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.api.steps.ValueChecks;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;

/**
 * Orders reals with NaN as the greatest, though the library's sorts must not see one. No double is
 * free to stand for NaN, so there are two keys: a kernel is run on each, and the results are
 * merged. No step reads a value or a shape.
 *
 * @param s runs the steps
 * @param numbers the array, with infinity for NaN, which orders all that is below infinity
 * @param classes 2 for NaN, 1 for infinity and otherwise 0, which orders the rest
 */
public record Ranking(StepScope s, NDArray numbers, NDArray classes) {
  /**
   * {@return whether an array may hold a NaN} Where it can, this waits and looks, which costs far
   * less than the keys do.
   *
   * @param scope the scope of the call
   * @param a the array
   */
  public static boolean isNeededFor(Scope scope, NDArray a) {
    Shape shape = StepScope.unnotedShape(a);
    if (!a.dtype().isFloatingPoint() || shape.ndim() == 0 || shape.size() == 0) {
      return false;
    }
    return Scopes.isTracing(scope) || ValueChecks.areSkippedIn(scope) || holdsNan(a);
  }

  /**
   * {@return whether an array with an axis holds a NaN} This waits.
   *
   * @param a the array
   */
  public static boolean holdsNan(NDArray a) {
    Shape shape = StepScope.unnotedShape(a);
    return shape.ndim() > 0 && shape.size() > 0 && Double.isNaN(NDArrays.range(a)[0]);
  }

  /**
   * {@return the keys of an array}
   *
   * @param s runs the steps
   * @param a the array
   */
  public static Ranking of(StepScope s, NDArray a) {
    Nd nd = s.nd;
    NDArray isNan = s.as(s.np.isnan(a), DType.INT32);
    NDArray numbers = nd.where(isNan, filled(s, a, Double.POSITIVE_INFINITY), a);
    NDArray isTop = s.as(nd.equal(numbers, Double.POSITIVE_INFINITY), DType.INT32);
    return new Ranking(s, numbers, nd.elemwiseAdd(isNan, isTop));
  }

  /**
   * {@return the ordered values}
   *
   * @param orderedNumbers the numbers, in order
   * @param orderedClasses the classes, in order
   */
  public NDArray values(NDArray orderedNumbers, NDArray orderedClasses) {
    return s.nd.where(
        s.nd.equal(orderedClasses, 2), filled(s, orderedNumbers, Double.NaN), orderedNumbers);
  }

  /**
   * {@return the positions that order the values}
   *
   * @param byNumber those that order the numbers
   * @param byClass those that order the classes
   * @param orderedClasses the classes, in order
   */
  public NDArray positions(NDArray byNumber, NDArray byClass, NDArray orderedClasses) {
    return s.nd.where(orderedClasses, byClass, byNumber);
  }

  /**
   * {@return the mask of the chosen values}
   *
   * @param byNumber that of the chosen numbers
   * @param byClass that of the chosen classes
   */
  public NDArray mask(NDArray byNumber, NDArray byClass) {
    return s.nd.where(classes, s.as(byClass, byNumber.dtype()), byNumber);
  }

  private static NDArray filled(StepScope s, NDArray like, double value) {
    return s.nd.add(s.nd.zerosLike(s.dense(like)), value);
  }
}
