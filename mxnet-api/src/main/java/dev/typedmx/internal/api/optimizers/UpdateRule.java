package dev.typedmx.internal.api.optimizers;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;

/** How an optimizer changes one parameter. Each rule takes MXNet 2.0's steps, on either line. */
public sealed interface UpdateRule {
  /** The name of the method that makes such an optimizer. */
  String name();

  /** The arrays that it keeps for each parameter, which start as zeros. */
  List<String> stateNames();

  /** Updates a weight and its state in place. */
  void apply(Scope scope, Update update);

  /**
   * One step of one weight.
   *
   * @param scale multiplies the gradient first
   * @param step counts this weight's updates, from 1
   */
  record Update(
      NDArray weight,
      NDArray gradient,
      List<NDArray> state,
      double rate,
      double scale,
      double decay,
      long step) {}

  record Sgd(double momentum) implements UpdateRule {
    @Override
    public String name() {
      return "sgd";
    }

    @Override
    public List<String> stateNames() {
      return momentum == 0 ? List.of() : List.of("momentum");
    }

    @Override
    public void apply(Scope scope, Update u) {
      Nd nd = Nd.on(scope);
      if (momentum == 0) {
        nd.sgdUpdate(u.weight, u.gradient, u.rate, o -> o.wd(u.decay).rescaleGrad(u.scale));
      } else {
        nd.sgdMomUpdate(
            u.weight,
            u.gradient,
            u.state.get(0),
            u.rate,
            o -> o.momentum(momentum).wd(u.decay).rescaleGrad(u.scale));
      }
    }
  }

  /** If it is decoupled, the decay shrinks the weight itself and stays out of the averages. */
  record Adam(double beta1, double beta2, double epsilon, boolean decoupled) implements UpdateRule {
    @Override
    public String name() {
      return decoupled ? "adamW" : "adam";
    }

    @Override
    public List<String> stateNames() {
      return List.of("mean", "variance");
    }

    @Override
    public void apply(Scope scope, Update u) {
      // The operator leaves the correction for its zero start to the caller.
      double corrected =
          u.rate
              * Math.sqrt(1 - Math.pow(beta2, (double) u.step))
              / (1 - Math.pow(beta1, (double) u.step));
      Nd nd = Nd.on(scope);
      if (decoupled && u.decay > 0) {
        // The library's own AdamW would overwrite the gradient.
        nd.sgdUpdate(u.weight, u.weight, corrected * u.decay);
      }
      nd.adamUpdate(
          u.weight,
          u.gradient,
          u.state.get(0),
          u.state.get(1),
          corrected,
          o ->
              o.beta1(beta1)
                  .beta2(beta2)
                  .epsilon(epsilon)
                  .wd(decoupled ? 0 : u.decay)
                  .rescaleGrad(u.scale));
    }
  }

  record RmsProp(double rho, double epsilon) implements UpdateRule {
    @Override
    public String name() {
      return "rmsProp";
    }

    @Override
    public List<String> stateNames() {
      return List.of("variance");
    }

    /** The lines' own kernels differ. Adam's, with no memory of the mean, is 2.0's on both. */
    @Override
    public void apply(Scope scope, Update u) {
      StepScope.perform(
          scope,
          s ->
              s.nd.adamUpdate(
                  u.weight,
                  u.gradient,
                  s.np.zerosLike(u.weight),
                  u.state.get(0),
                  u.rate,
                  o -> o.beta1(0).beta2(rho).epsilon(epsilon).wd(u.decay).rescaleGrad(u.scale)));
    }
  }

  record CenteredRmsProp(double rho, double epsilon, double momentum) implements UpdateRule {
    @Override
    public String name() {
      return "rmsProp";
    }

    @Override
    public List<String> stateNames() {
      return List.of("mean", "variance", "momentum");
    }

    /** The library's kernel gives NaN once rounding makes a steady gradient's spread negative. */
    @Override
    public void apply(Scope scope, Update u) {
      StepScope.perform(
          scope,
          s -> {
            NDArray gradient =
                s.np.add(s.np.multiply(u.gradient, u.scale), s.np.multiply(u.weight, u.decay));
            NDArray mean = average(s, u.state.get(0), gradient);
            NDArray square = average(s, u.state.get(1), s.np.square(gradient));
            NDArray spread = s.np.maximum(s.np.subtract(square, s.np.square(mean)), 0.0);
            s.nd.sgdMomUpdate(
                u.weight,
                s.np.divide(gradient, s.np.sqrt(s.np.add(spread, epsilon))),
                u.state.get(2),
                u.rate,
                o -> o.momentum(momentum));
          });
    }

    private NDArray average(StepScope s, NDArray running, NDArray latest) {
      return s.np.add(
          s.np.multiply(running, rho), s.np.multiply(latest, 1 - rho), o -> o.out(running));
    }
  }
}
