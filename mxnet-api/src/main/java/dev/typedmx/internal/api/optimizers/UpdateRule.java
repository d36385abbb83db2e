package dev.typedmx.internal.api.optimizers;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Nd;
import java.util.List;

/** How an optimizer changes one parameter. */
public sealed interface UpdateRule {
  /** The name of the method that makes such an optimizer. */
  String name();

  /** The arrays that it keeps for each parameter, which start as zeros. */
  List<String> stateNames();

  /**
   * Updates a weight and its state in place.
   *
   * @param scale multiplies the gradient first
   * @param step counts this weight's updates, from 1
   */
  void apply(
      Scope scope,
      NDArray weight,
      NDArray gradient,
      List<NDArray> state,
      double rate,
      double scale,
      long step);

  record Sgd(double momentum, double decay, double clip) implements UpdateRule {
    @Override
    public String name() {
      return "sgd";
    }

    @Override
    public List<String> stateNames() {
      return momentum == 0 ? List.of() : List.of("momentum");
    }

    @Override
    public void apply(
        Scope scope,
        NDArray weight,
        NDArray gradient,
        List<NDArray> state,
        double rate,
        double scale,
        long step) {
      if (momentum == 0) {
        Nd.on(scope)
            .sgdUpdate(
                weight, gradient, rate, o -> o.wd(decay).clipGradient(clip).rescaleGrad(scale));
      } else {
        Nd.on(scope)
            .sgdMomUpdate(
                weight,
                gradient,
                state.get(0),
                rate,
                o -> o.momentum(momentum).wd(decay).clipGradient(clip).rescaleGrad(scale));
      }
    }
  }

  record Adam(double beta1, double beta2, double epsilon, double decay, double clip)
      implements UpdateRule {
    @Override
    public String name() {
      return "adam";
    }

    @Override
    public List<String> stateNames() {
      return List.of("mean", "variance");
    }

    @Override
    public void apply(
        Scope scope,
        NDArray weight,
        NDArray gradient,
        List<NDArray> state,
        double rate,
        double scale,
        long step) {
      // The operator leaves the correction for its zero start to the caller.
      double corrected =
          rate
              * Math.sqrt(1 - Math.pow(beta2, (double) step))
              / (1 - Math.pow(beta1, (double) step));
      Nd.on(scope)
          .adamUpdate(
              weight,
              gradient,
              state.get(0),
              state.get(1),
              corrected,
              o ->
                  o.beta1(beta1)
                      .beta2(beta2)
                      .epsilon(epsilon)
                      .wd(decay)
                      .clipGradient(clip)
                      .rescaleGrad(scale));
    }
  }
}
