package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.numpy.Operands;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/**
 * Values between points. The library weighs the two neighbours, which is not exact between equal
 * ones and mistakes infinities. So it only finds them, and NumPy's formula does the rest.
 */
public final class Interpolation {
  private Interpolation() {}

  /** The result of {@code interp}. */
  public static NDArray interp(Request request) {
    Parameters p = new Parameters(request);
    return StepScope.one(
        request,
        s -> {
          List<NDArray> in = s.as(request.inputs(), DType.FLOAT64);
          NDArray xp = in.get(0);
          NDArray fp = in.get(1);
          if (xp.shape().ndim() != 1
              || StepScope.isEmpty(xp)
              || !StepScope.unnotedShape(xp).equals(StepScope.unnotedShape(fp))) {
            throw new IllegalArgumentException(
                "interp needs xp and fp on one axis, of one length and not empty, but got %s and %s"
                    .formatted(xp.shape(), fp.shape()));
          }
          NDArray x = in.size() > 2 ? in.get(2) : s.constant(p.real("x_scalar", 0), DType.FLOAT64);
          NDArray values =
              StepScope.isEmpty(x)
                  ? x
                  : p.has("period")
                      ? periodic(s, x, xp, fp, Math.abs(p.real("period", 0)))
                      : bounded(s, x, xp, fp, p);
          return s.as(values, Operands.realDtype(request));
        });
  }

  private static NDArray bounded(StepScope s, NDArray x, NDArray xp, NDArray fp, Parameters p) {
    NDArray values = between(s, x, xp, fp);
    if (p.has("left")) {
      values = s.np.where(s.np.less(x, s.np.min(xp)), p.real("left", 0), values);
    }
    if (p.has("right")) {
      values = s.np.where(s.np.greater(x, s.np.max(xp)), p.real("right", 0), values);
    }
    return values;
  }

  private static NDArray periodic(StepScope s, NDArray x, NDArray xp, NDArray fp, double period) {
    if (period == 0) {
      throw new IllegalArgumentException("period cannot be 0");
    }
    Np np = s.np;
    NDArray wrapped = np.mod(xp, period);
    NDArray order = np.argsort(wrapped);
    NDArray places = np.take(wrapped, order);
    NDArray values = np.take(fp, order);
    return between(
        s,
        np.mod(x, period),
        np.concatenate(List.of(np.subtract(places, period), places, np.add(places, period))),
        np.concatenate(List.of(values, values, values)));
  }

  /** Beyond the points, it gives the value of the nearest. */
  private static NDArray between(StepScope s, NDArray x, NDArray xp, NDArray fp) {
    Np np = s.np;
    NDArray places = s.as(s.positions(xp, 0), DType.FLOAT64);
    NDArray near = s.bare.npInterp(tamed(np, x), tamed(np, xp), places);
    NDArray nearest = s.as(np.around(near), DType.INT64);
    NDArray before = np.subtract(nearest, s.as(np.less(x, np.take(xp, nearest)), DType.INT64));
    NDArray low = np.maximum(before, 0);
    NDArray high = np.minimum(np.add(before, 1), s.as(np.max(places), DType.INT64));
    NDArray x0 = np.take(xp, low);
    NDArray x1 = np.take(xp, high);
    NDArray f0 = np.take(fp, low);
    NDArray f1 = np.take(fp, high);
    NDArray outside = np.equal(low, high);
    NDArray slope = np.divide(np.subtract(f1, f0), np.where(outside, 1.0, np.subtract(x1, x0)));
    NDArray line = np.add(np.multiply(slope, np.subtract(x, x0)), f0);
    // An infinity may spoil the line from one end and not from the other.
    NDArray back = np.add(np.multiply(slope, np.subtract(x, x1)), f1);
    NDArray level = np.bitwiseAnd(np.isnan(back), np.equal(f0, f1));
    NDArray spare = np.where(np.bitwiseOr(level, np.equal(x, x0)), f0, back);
    return np.where(np.isnan(x), x, np.where(outside, f0, np.where(np.isnan(line), spare, line)));
  }

  /** Numbers in the same order, whose differences are finite. NaN goes last. */
  private static NDArray tamed(Np np, NDArray x) {
    return np.multiply(np.nanToNum(x, o -> o.nan(Double.MAX_VALUE)), 0.5);
  }
}
