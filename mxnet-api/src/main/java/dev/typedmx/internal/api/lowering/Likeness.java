package dev.typedmx.internal.api.lowering;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How an answer in a lower precision compares with that in float32. */
public enum Likeness {
  /** Both are all zeros, which says nothing of the kernels. */
  BLANK,
  NEAR,
  FAR;

  // Three times what withPrecision allows its samples.
  private static final double MOST_ERROR = 0.45;

  /** That of the worst output. */
  public static Likeness of(Scope mx, List<NDArray> exact, List<NDArray> lowered) {
    return IntStream.range(0, exact.size())
        .mapToObj(i -> StepScope.compute(mx, s -> of(s, exact.get(i), lowered.get(i))))
        .max(Comparator.naturalOrder())
        .orElse(NEAR);
  }

  private static Likeness of(StepScope s, NDArray exact, NDArray lowered) {
    if (!exact.shape().equals(lowered.shape())) {
      return FAR;
    }
    NDArray expected = finite(s, exact);
    double size = length(s, expected);
    double error = length(s, s.np.subtract(finite(s, lowered), expected));
    return error > MOST_ERROR * size ? FAR : size > 0 ? NEAR : BLANK;
  }

  /** With zeros for what is not finite, such as a mask's infinities. */
  private static NDArray finite(StepScope s, NDArray array) {
    NDArray reals = s.as(array, DType.FLOAT64);
    return s.np.where(s.np.isfinite(reals), reals, 0);
  }

  private static double length(StepScope s, NDArray array) {
    return Math.sqrt(s.np.sum(s.np.square(array)).item());
  }
}
