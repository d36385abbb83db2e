package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.ActivationOptions.ActType;
import dev.typedmx.api.ops.PickOptions;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** Logarithms of probabilities, whose kernels work out the probability first and so lose it. */
public final class Logarithms {
  private Logarithms() {}

  /**
   * {@return the logarithm of the sigmoid}
   *
   * @param request the call
   */
  public static List<NDArray> logSigmoid(Request request) {
    NDArray x = request.inputs().get(0);
    return StepScope.all(
        request,
        s -> List.of(s.nd.negative(s.npx.activation(s.nd.negative(s.dense(x)), ActType.SOFTRELU))));
  }

  /**
   * {@return the result of {@code softmaxCrossEntropy}}
   *
   * @param request the call
   */
  public static List<NDArray> crossEntropy(Request request) {
    NDArray scores = request.inputs().get(0);
    NDArray labels = request.inputs().get(1);
    return StepScope.all(
        request,
        s -> {
          // A temperature keeps it from oneDNN, whose logarithm has a bias that would add up.
          NDArray logs = s.nd.logSoftmax(scores, o -> o.temperature(1));
          // The guard has seen the labels.
          NDArray picked = s.nd.pick(logs, labels, o -> o.mode(PickOptions.Mode.CLIP));
          return List.of(s.nd.negative(s.nd.sum(picked)));
        });
  }
}
