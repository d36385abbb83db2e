package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Optimizer;
import dev.typedmx.api.nn.Schedule;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("python")
class GluonOptimizersTest {
  private static final int STEPS = 12;
  private static final int BATCH = 4;
  private static final String SCRIPT =
      """
      import mxnet as mx
      from mxnet.lr_scheduler import CosineScheduler, FactorScheduler
      from mxnet.optimizer import SGD, Adam, AdamW, RMSProp, get_updater
      mx.npx.set_np()
      more = dict(wd=0.05, clip_gradient=2.0)
      for optimizer, norm in [%s]:
          optimizer.aggregate_num = 0  # AdamW's kernel for lists loses digits of the variance.
          weights, update = [mx.np.array([1.5, -0.5]), mx.np.array([0.75])], get_updater(optimizer)
          for _ in range(%s):
              gradients = [4 * w**3 / %s for w in weights]
              if norm:
                  mx.gluon.utils.clip_global_norm(gradients, norm)
              for i, w in enumerate(weights):
                  update(i, gradients[i], w)
              print(*mx.np.concatenate(weights).asnumpy(), optimizer.learning_rate)
      """;

  /** An optimizer with its limit on the norm in Python, and the same in Java. */
  private record Case(String python, BiFunction<MX, List<NDArray>, Optimizer> java) {}

  private static final List<Case> CASES =
      List.of(
          new Case("SGD(0.1), 0", (mx, p) -> Optimizer.sgd(mx, p, 0.1)),
          new Case(
              "SGD(0.1, 0.9, **more), 0",
              (mx, p) ->
                  Optimizer.sgd(
                      mx, p, 0.1, o -> o.momentum(0.9).weightDecay(0.05).clipGradient(2))),
          new Case("Adam(0.1), 0", (mx, p) -> Optimizer.adam(mx, p, 0.1)),
          new Case(
              "Adam(0.1, 0.8, 0.9, 1e-3, **more), 0",
              (mx, p) ->
                  Optimizer.adam(
                      mx,
                      p,
                      0.1,
                      o ->
                          o.beta1(0.8).beta2(0.9).epsilon(1e-3).weightDecay(0.05).clipGradient(2))),
          new Case("AdamW(0.1), 0", (mx, p) -> Optimizer.adamW(mx, p, 0.1)),
          new Case(
              "AdamW(0.1, 0.8, 0.9, **more), 0",
              (mx, p) ->
                  Optimizer.adamW(
                      mx, p, 0.1, o -> o.beta1(0.8).beta2(0.9).weightDecay(0.05).clipGradient(2))),
          new Case("RMSProp(0.1), 0", (mx, p) -> Optimizer.rmsProp(mx, p, 0.1)),
          new Case(
              "RMSProp(0.1, 0.8, epsilon=0.1, **more), 0",
              (mx, p) ->
                  Optimizer.rmsProp(
                      mx, p, 0.1, o -> o.rho(0.8).epsilon(0.1).weightDecay(0.05).clipGradient(2))),
          new Case(
              "RMSProp(0.01, centered=True, **more), 0",
              (mx, p) ->
                  Optimizer.rmsProp(
                      mx, p, 0.01, o -> o.centered(0.9).weightDecay(0.05).clipGradient(2))),
          new Case(
              "SGD(0.1, lr_scheduler=FactorScheduler(3, 0.5, base_lr=0.1)), 1.5",
              (mx, p) ->
                  Optimizer.sgd(mx, p, 0.1, o -> o.schedule(Schedule.step(3, 0.5)).clipNorm(1.5))),
          new Case(
              "AdamW(0.1, wd=0.1, lr_scheduler=CosineScheduler(10, 0.1, 0.02, 3)), 1",
              (mx, p) ->
                  Optimizer.adamW(
                      mx,
                      p,
                      0.1,
                      o ->
                          o.weightDecay(0.1)
                              .schedule(Schedule.cosine(7, 0.2).withWarmUp(3))
                              .clipNorm(1))));

  @Test
  void eachStepAndRateIsGluons() throws Exception {
    String listed = CASES.stream().map(c -> "(" + c.python + ")").collect(joining(", "));
    Iterator<double[]> expected = Gluon.rows(SCRIPT.formatted(listed, STEPS, BATCH));
    for (Case c : CASES) {
      try (MX mx = MX.open()) {
        List<NDArray> weights =
            List.of(mx.array(new float[] {1.5f, -0.5f}), mx.array(new float[] {0.75f}));
        weights.forEach(NDArray::attachGrad);
        Optimizer optimizer = c.java.apply(mx, weights);
        for (int step = 1; step <= STEPS; step++) {
          try (MX tape = mx.recording()) {
            tape.np().square(tape.np().square(tape.np().concatenate(weights))).backward();
          }
          optimizer.step(BATCH);
          double[] actual = Arrays.copyOf(mx.np().concatenate(weights).toDoubleArray(), 4);
          actual[3] = optimizer.learningRate();
          assertWithMessage("%s, step %s", c.python, step)
              .that(actual)
              .usingTolerance(5e-6)
              .containsExactly(expected.next())
              .inOrder();
        }
      }
    }
    assertThat(expected.hasNext()).isFalse();
  }
}
