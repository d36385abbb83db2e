package dev.typedmx.internal.api.linalg;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Lstsq;
import dev.typedmx.api.ops.Qr;
import dev.typedmx.internal.api.steps.StepScope;

/** The steps for which only this line has an operator. */
final class Lapack {
  private Lapack() {}

  /** Factors a stack of matrices that are not wide. */
  static Qr qr(StepScope s, NDArray stack) {
    return s.bare.qr(stack);
  }

  /** For float64 arrays, and a cutoff between 0 and 1. */
  static Lstsq lstsq(StepScope s, NDArray a, NDArray b, double cutoff) {
    if (StepScope.isEmpty(b)) {
      return s.bare.lstsq(a, b, cutoff);
    }
    Nans nans = Nans.along(s, 0, b);
    Lstsq fit = s.bare.lstsq(a, nans.clean(), cutoff);
    NDArray residuals = fit.residuals();
    return new Lstsq(
        nans.spoil(s, fit.x()),
        StepScope.isEmpty(residuals) ? residuals : nans.spoilNumbers(s, residuals),
        fit.rank(),
        fit.s());
  }
}
