package dev.typedmx.internal.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/** Products of matrices. */
public final class Contractions {
  private Contractions() {}

  /**
   * {@return the result of {@code matmul}} Each operand is first repeated along the inner axes that
   * it broadcasts over.
   *
   * @param request the call
   */
  public static List<NDArray> matmul(Request request) {
    NDArray a = request.inputs().get(0);
    NDArray b = request.inputs().get(1);
    return StepScope.all(
        request,
        s -> request.call(s, List.of(filled(s, a, b.shape()), filled(s, b, a.shape()))).all());
  }

  /**
   * {@return a product with a 0-d array}
   *
   * @param request the call
   */
  public static List<NDArray> scaling(Request request) {
    List<NDArray> inputs = request.inputs();
    return Surrogates.one(request, (s, result) -> s.np.multiply(inputs.get(0), inputs.get(1)));
  }

  /**
   * {@return a product of sparse operands, computed from dense copies}
   *
   * @param request the call
   */
  public static List<NDArray> ofDense(Request request) {
    return StepScope.all(
        request,
        s -> {
          StorageType storage = request.call(s.paused(), request.inputs()).one().storageType();
          Call call = request.call(s, request.inputs().stream().map(s::dense).toList());
          if (request.parameter("forward_stype") != null) {
            call.putText("forward_stype", "None");
          }
          NDArray product = call.one();
          return List.of(
              storage == StorageType.DENSE ? product : s.nd.castStorage(product, storage));
        });
  }

  /**
   * {@return the Kronecker products of the columns of matrices}
   *
   * @param request the call
   */
  public static List<NDArray> khatriRao(Request request) {
    return Surrogates.one(
        request,
        (s, result) ->
            request.inputs().stream()
                .reduce(
                    (a, b) ->
                        s.np.reshape(
                            s.np.multiply(s.np.expandDims(a, 1), b),
                            Shape.of(a.shape().get(0) * b.shape().get(0), b.shape().get(1))))
                .orElseThrow());
  }

  /** The library's sum is right over the axes before the first on which the array has an extent. */
  private static NDArray filled(StepScope s, NDArray a, Shape other) {
    NDArray result = a;
    int ndim = a.shape().ndim();
    boolean inner = false;
    for (int i = 0; i < ndim - 2; i++) {
      int axis = i;
      long extent = ndim - axis <= other.ndim() ? other.get(axis - ndim) : 1;
      if (a.shape().get(axis) > 1) {
        inner = true;
      } else if (inner && extent > 1) {
        result = s.np.repeat(result, Math.toIntExact(extent), o -> o.axis(axis));
      }
    }
    return result;
  }
}
