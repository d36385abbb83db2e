package dev.typedmx.internal.api.steps;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.StorageType;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.List;

/** Hands the results of some steps to their caller. */
final class Delivery {
  private Delivery() {}

  static List<NDArray> answer(StepScope s, Request request, List<NDArray> results) {
    List<NDArray> out = request.out();
    if (out.isEmpty()) {
      return results.stream().map(a -> keep(s, request.scope(), request.inputs(), a)).toList();
    }
    if (Scopes.isTracing(s)) {
      throw new IllegalStateException(
          "Cannot trace "
              + request.operator()
              + ": a graph cannot write into an array, as this call does");
    }
    if (out.size() != results.size()) {
      throw new IllegalArgumentException(
          "%s has %s outputs, but out has %s arrays"
              .formatted(request.operator(), results.size(), out.size()));
    }
    return write(s, results, out);
  }

  /** An input is copied, so that the caller never gets back an argument. */
  static NDArray keep(StepScope s, Scope owner, List<NDArray> inputs, NDArray result) {
    return owner.adopt(inputs.contains(result) ? s.np.copy(result) : result);
  }

  /** Nothing is written unless every result fits. Any of the arrays may be sparse. */
  static List<NDArray> write(StepScope s, List<NDArray> results, List<NDArray> out) {
    for (int i = 0; i < out.size(); i++) {
      checkFits(results.get(i), out.get(i));
    }
    for (int i = 0; i < out.size(); i++) {
      copy(s, results.get(i), out.get(i));
    }
    return out;
  }

  private static void copy(StepScope s, NDArray result, NDArray out) {
    if (result.storageType() == StorageType.DENSE && out.storageType() == StorageType.DENSE) {
      s.np.copy(result, o -> o.out(out));
    } else {
      s.bare.copyto(result, out);
    }
  }

  private static void checkFits(NDArray result, NDArray out) {
    if (!out.shape().equals(result.shape()) || out.dtype() != result.dtype()) {
      throw new IllegalArgumentException(
          "The result is %s of shape %s, but out is %s of shape %s"
              .formatted(
                  result.dtype().numpyName(),
                  result.shape(),
                  out.dtype().numpyName(),
                  out.shape()));
    }
  }
}
