package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.Losses;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("python")
class GluonLossesTest {
  private static final String SCRIPT =
      """
      import mxnet as mx
      from mxnet import np, npx
      from mxnet.gluon.loss import *
      npx.set_np()
      mx.random.seed(1)
      start = np.random.normal(0, 2, (2, 5, 4))
      shares = npx.softmax(np.random.normal(0, 1, (2, 5, 4)))
      classes = np.array([[0, 3, 1, 1, 2], [2, 2, 0, 3, 3]])
      weights, each = np.array([0.5, 3]), np.array([1, 2, 0.5, 4])
      text = np.array([[0, 2, 2], [1, -1, -1]])
      smooth = 0.8 * npx.one_hot(classes, 4) + 0.05
      for a in start, shares:
          print(*a.asnumpy().ravel())
      for loss in [%s]:
          x = start.copy()
          x.attach_grad()
          with mx.autograd.record():
              y = loss(x).mean()
          y.backward()
          print(y.item())
          print(*x.grad.asnumpy().ravel())
      """;

  private record Case(String python, BiFunction<MX, NDArray, NDArray> java) {}

  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  private List<Case> cases(NDArray shares) {
    NDArray classes = mx.array(new int[][] {{0, 3, 1, 1, 2}, {2, 2, 0, 3, 3}});
    NDArray weights = mx.array(new float[] {0.5f, 3});
    NDArray each = mx.array(new float[] {1, 2, 0.5f, 4});
    NDArray text = mx.array(new int[][] {{0, 2, 2}, {1, -1, -1}});
    return List.of(
        new Case("SoftmaxCELoss()(x, classes)", (m, x) -> Losses.crossEntropy(m, x, classes)),
        new Case(
            "SoftmaxCELoss()(x, classes, weights.reshape(2, 1, 1))",
            (m, x) -> Losses.crossEntropy(m, x, classes, o -> o.weights(weights))),
        new Case(
            "SoftmaxCELoss(axis=1)(x, classes[:, :4])",
            (m, x) ->
                Losses.crossEntropy(m, x, m.nd().sliceAxis(classes, 1, 0, 4L), o -> o.axis(1))),
        new Case(
            "SoftmaxCELoss(sparse_label=False)(x, shares)",
            (m, x) -> Losses.crossEntropy(m, x, shares)),
        new Case(
            "SoftmaxCELoss(sparse_label=False)(x, smooth)",
            (m, x) -> Losses.crossEntropy(m, x, classes, o -> o.smoothing(0.2))),
        new Case(
            "SoftmaxCELoss()(x, classes, (each[classes] * (classes != 2))[..., None]) * 10 / 18",
            (m, x) -> Losses.crossEntropy(m, x, classes, o -> o.classWeights(each).ignoreLabel(2))),
        new Case("SigmoidBCELoss()(x, shares)", (m, x) -> Losses.binaryCrossEntropy(m, x, shares)),
        new Case(
            "SigmoidBCELoss()(x, shares, None, each)",
            (m, x) -> Losses.binaryCrossEntropy(m, x, shares, o -> o.positiveWeights(each))),
        new Case(
            "SigmoidBCELoss(True)(npx.sigmoid(x), shares)",
            (m, x) ->
                Losses.binaryCrossEntropy(
                    m, m.npx().sigmoid(x), shares, o -> o.fromProbabilities(true))),
        new Case("L1Loss()(x, shares)", (m, x) -> Losses.l1(m, x, shares)),
        new Case("L2Loss()(x, shares)", (m, x) -> Losses.l2(m, x, shares)),
        new Case("HuberLoss()(x, shares)", (m, x) -> Losses.huber(m, x, shares)),
        new Case("HuberLoss(2.5)(x, shares)", (m, x) -> Losses.huber(m, x, shares, 2.5)),
        new Case("KLDivLoss(False)(x, shares)", (m, x) -> Losses.klDivergence(m, x, shares)),
        new Case("CTCLoss()(x, text)", (m, x) -> Losses.ctc(m, x, text)),
        new Case(
            "CTCLoss()(x, text, np.array([4, 3]), np.array([2, 1]))",
            (m, x) ->
                Losses.ctc(
                    m,
                    x,
                    text,
                    o ->
                        o.logitLengths(m.array(new int[] {4, 3}))
                            .labelLengths(m.array(new int[] {2, 1})))));
  }

  @Test
  void eachValueAndGradientIsGluons() throws Exception {
    Shape shape = Shape.of(2, 5, 4);
    NDArray shares = mx.np().zeros(shape);
    List<Case> cases = cases(shares);
    Iterator<double[]> expected =
        Gluon.rows(
            SCRIPT.formatted(
                cases.stream().map(c -> "lambda x: " + c.python).collect(joining(", "))));
    NDArray x = mx.array(expected.next(), shape, DType.FLOAT32);
    shares.copyFrom(expected.next());
    x.attachGrad();
    for (Case c : cases) {
      try (MX tape = mx.recording()) {
        NDArray loss = c.java.apply(tape, x);
        loss.backward();
        for (NDArray actual : List.of(loss, x.grad())) {
          assertWithMessage(c.python)
              .that(actual.toDoubleArray())
              .usingTolerance(1e-5)
              .containsExactly(expected.next())
              .inOrder();
        }
      }
    }
    assertThat(expected.hasNext()).isFalse();
  }
}
