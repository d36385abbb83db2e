package dev.typedmx.internal.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.Svd;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.List;

/** Pseudo-inverses and least squares. They are smooth even where singular vectors are not. */
public final class PseudoInverses {
  private PseudoInverses() {}

  /**
   * {@return pseudo-inverses with their gradient, for changes that keep the rank}
   *
   * @param scope owns the result
   * @param inverses their values
   * @param a the matrices
   * @param parts their reduced decomposition
   * @param reciprocals of the singular values, with zeros for those that are dropped
   * @param hermitian whether only the lower triangle counts
   */
  public static NDArray withGradient(
      Scope scope, NDArray inverses, NDArray a, Svd parts, NDArray reciprocals, boolean hermitian) {
    return StepScope.one(
        scope,
        s -> {
          NDArray change = hermitian ? Factors.symmetric(s, a, false) : a;
          NDArray u = s.nd.stopGradient(parts.u());
          NDArray v = transposed(s, s.nd.stopGradient(parts.vh()));
          NDArray f = s.nd.stopGradient(reciprocals);
          NDArray within = withinSpans(s, change, u, v, s.nd.stopGradient(parts.s()), f);
          NDArray left = transposed(s, outOfSpan(s, change, u, v, f));
          NDArray right = outOfSpan(s, transposed(s, change), v, u, f);
          NDArray sloped = s.np.add(within, s.np.add(left, right));
          if (!Scopes.isTracing(s)) {
            return s.restated(inverses, sloped);
          }
          // A graph cannot restate values, so it adds zeros that have the slope.
          NDArray finite = s.np.where(s.np.isfinite(sloped), sloped, 0.0);
          NDArray zeros = s.np.subtract(finite, s.nd.stopGradient(finite));
          return s.np.add(s.nd.stopGradient(inverses), zeros);
        });
  }

  /**
   * {@return pseudo-inverses} The library reads both triangles, whatever it is told.
   *
   * @param request the call
   */
  public static List<NDArray> pinv(Request request) {
    Parameters p = new Parameters(request);
    List<NDArray> inputs = request.inputs();
    return Surrogates.one(
        request,
        (s, result) ->
            s.np
                .linalg()
                .pinv(
                    inputs.get(0),
                    o -> {
                      if (inputs.size() == 2) {
                        o.rcond(inputs.get(1));
                      } else {
                        o.rcond(p.real("rcond", 1e-15));
                      }
                    }));
  }

  /**
   * {@return a least-squares solution, its residuals, the rank and the singular values}
   *
   * @param request the call
   */
  public static List<NDArray> lstsq(Request request) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    return Surrogates.all(
        request,
        (s, results) -> {
          Np np = s.np;
          double cutoff = cutoff(results.get(3).toDoubleArray(), (int) results.get(2).item());
          NDArray x = np.matmul(np.linalg().pinv(a, o -> o.rcond(cutoff)), b);
          NDArray errors = np.square(np.subtract(b, np.matmul(a, x)));
          return List.of(x, np.sum(errors, o -> o.axis(0)), results.get(2), np.linalg().svdvals(a));
        });
  }

  /** A fraction of the largest singular value that keeps so many. */
  private static double cutoff(double[] values, int rank) {
    if (rank == values.length) {
      return 0;
    }
    return rank == 0 ? 1 : (values[rank - 1] + values[rank]) / 2 / values[0];
  }

  /** The change of the inverse, from the part of a change that the singular vectors span. */
  private static NDArray withinSpans(
      StepScope s, NDArray change, NDArray u, NDArray v, NDArray values, NDArray f) {
    Np np = s.np;
    NDArray m = np.matmul(transposed(s, u), np.matmul(change, v));
    NDArray fi = np.expandDims(f, -1);
    NDArray fj = np.expandDims(f, -2);
    NDArray si = np.expandDims(values, -1);
    NDArray sj = np.expandDims(values, -2);
    // These quotients are -fi fj and fi fj if both values are kept or both dropped, even if equal.
    NDArray alike = np.equal(np.equal(fi, 0), np.equal(fj, 0));
    NDArray both = np.multiply(fi, fj);
    NDArray even =
        np.where(alike, np.negative(both), np.divide(np.subtract(fi, fj), np.subtract(si, sj)));
    NDArray odd = np.where(alike, both, np.divide(np.add(fi, fj), np.add(si, sj)));
    NDArray twice =
        np.add(
            np.multiply(np.subtract(even, odd), m),
            np.multiply(np.add(even, odd), transposed(s, m)));
    return np.matmul(np.matmul(v, np.divide(twice, 2.0)), transposed(s, u));
  }

  /** The transposed change of the inverse, from the part of a change that leaves the span of u. */
  private static NDArray outOfSpan(StepScope s, NDArray change, NDArray u, NDArray v, NDArray f) {
    Np np = s.np;
    NDArray rest = np.subtract(change, np.matmul(u, np.matmul(transposed(s, u), change)));
    NDArray scaled = np.multiply(v, np.expandDims(np.square(f), -2));
    return np.matmul(np.matmul(rest, scaled), transposed(s, v));
  }

  private static NDArray transposed(StepScope s, NDArray matrices) {
    return s.np.swapaxes(matrices, -2, -1);
  }
}
