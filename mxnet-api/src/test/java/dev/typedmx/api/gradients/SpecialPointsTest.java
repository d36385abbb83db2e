package dev.typedmx.api.gradients;

import dev.typedmx.DType;
import dev.typedmx.GradMode;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** Gradients at zeros, ties, infinities and NaNs. */
final class SpecialPointsTest extends Slopes {
  @Test
  void aFactorGetsTheProductOfTheOthers() {
    List<BiFunction<MX, NDArray, NDArray>> products =
        List.of((m, x) -> m.np().prod(x), (m, x) -> m.nd().prod(x), (m, x) -> m.nd().nanprod(x));
    for (BiFunction<MX, NDArray, NDArray> product : products) {
      expect("one zero", vector(3, 0, 5), product, 0, 15, 0);
      expect("two zeros", vector(3, 0, 5, 0, 2), product, 0, 0, 0, 0, 0);
      expect("one factor", vector(0), product, 1);
      expect("an infinity", vector(INF, 2), product, 2, INF);
    }
    expect("nanprod", vector(3, NAN, 0, 5), (m, x) -> m.nd().nanprod(x), 0, 0, 15, 0);
    NDArray a = matrix(2, 0, 2, 3, 4, 5, 0);
    expect("columns", a, (m, x) -> m.np().prod(x, o -> o.axis(0)), 4, 5, 0, 0, 2, 3);
    expect(
        "excluded", a, (m, x) -> m.nd().prod(x, o -> o.axis(0).exclude(true)), 6, 0, 0, 0, 0, 20);
    checkOne("outer axes", (m, x) -> m.np().prod(x, o -> o.axis(0, -1)), any(2, 3, 3));
  }

  @Test
  void tiesShareTheGradientOfAnExtreme() {
    List<BiFunction<MX, NDArray, NDArray>> extremes =
        List.of(
            (m, x) -> m.np().max(x),
            (m, x) -> m.np().amax(x),
            (m, x) -> m.np().min(x),
            (m, x) -> m.np().amin(x),
            (m, x) -> m.nd().max(x),
            (m, x) -> m.nd().min(x));
    for (BiFunction<MX, NDArray, NDArray> extreme : extremes) {
      expect("copies", vector(2), (m, x) -> extreme.apply(m, m.np().tile(x, 4)), 1);
      expect("infinities", vector(INF, INF), extreme, 0.5, 0.5);
      expect("a NaN", vector(1, NAN, 3), extreme, 0, 1, 0);
    }
    NDArray a = matrix(2, 1, 4, 4, 1, -INF, 9);
    expect("rows", a, (m, x) -> m.np().max(x, o -> o.axis(1)), 0, 0.5, 0.5, 0, 0, 1);
    expect(
        "columns", a, (m, x) -> m.nd().min(x, o -> o.axis(0).keepdims(true)), 0.5, 0, 1, 0.5, 1, 0);
    expect("one", vector(2, 2), (m, x) -> m.np().sum(m.npx().topkValues(x)), 1, 0);
  }

  @Test
  void aChoiceBetweenAnArrayAndItselfHasSlopeOne() {
    NDArray a = vector(0, 2);
    expect("maximum", a, (m, x) -> m.np().maximum(x, x), 1, 1);
    expect("minimum", a, (m, x) -> m.np().minimum(x, x), 1, 1);
    expect("nd maximum", a, (m, x) -> m.nd().maximum(x, x), 1, 1);
    expect("nd minimum", a, (m, x) -> m.nd().broadcastMinimum(x, x), 1, 1);
    expect("copysign", a, (m, x) -> m.np().copysign(x, x), 1, 1);
    expect("clip", a, (m, x) -> m.np().clip(x, x, x), 1, 1);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no fmax or fmin")
  void theNumberBesideANanGetsTheGradient() {
    NDArray a = vector(1, 2, 5);
    Map<String, String> none = Map.of();
    expect("fmax", a, (m, x) -> byName(m, "_npi_fmax", none, x, like(x, NAN, 3, 3)), 1, 0, 1);
    expect("fmin", a, (m, x) -> byName(m, "_npi_fmin", none, like(x, NAN, 3, 3), x), 1, 1, 0);
    expect("itself", a, (m, x) -> byName(m, "_npi_fmax", none, x, x), 1, 1, 1);
  }

  @Test
  void aLengthOfZeroHasGradientZero() {
    NDArray a = matrix(2, 0, 0, 3, 4);
    double[] gradient = {0, 0, 0.6, 0.8};
    expect("nd", a, (m, x) -> m.nd().norm(x, o -> o.axis(1)), gradient);
    expect("np", a, (m, x) -> m.np().linalg().norm(x, o -> o.axis(1)), gradient);
    expect(
        "by name",
        a,
        (m, x) -> byName(m, "_npi_norm", Map.of("ord", "2", "axis", "(1,)"), x),
        gradient);
    NDArray zeros = matrix(2, 0, 0, 0, 0);
    expect("whole", zeros, (m, x) -> m.nd().norm(x), 0, 0, 0, 0);
    expect("matrix", zeros, (m, x) -> m.np().linalg().matrixNorm(x), 0, 0, 0, 0);
    for (double order : of(0.5, 1, 3, INF)) {
      expect(
          "order " + order,
          zeros,
          (m, x) -> m.np().linalg().vectorNorm(x, o -> o.ord(order)),
          0,
          0,
          0,
          0);
    }
    expect("std", matrix(2, 2, 2, 1, 3), (m, x) -> m.np().std(x, o -> o.axis(1)), 0, 0, -0.5, 0.5);
    expect("hypot", vector(0, 3), (m, x) -> m.np().hypot(x, like(x, 0, 4)), 0, 0.6);
    expect("nd hypot", vector(0, 3), (m, x) -> m.nd().broadcastHypot(like(x, 0, 4), x), 0, 0.6);
    expect("hypot with 0", vector(0, -3), (m, x) -> m.np().hypot(x, 0), 0, -1);
    expect("arctan2", vector(0, 0), (m, x) -> m.np().arctan2(x, like(x, 0, 2)), 0, 0.5);
    expect("abs", vector(0), (m, x) -> m.np().abs(x), 0);
    // Its epsilon makes it linear there.
    expect("l2", matrix(1, 0, 0), (m, x) -> m.nd().l2Normalization(x, o -> o.eps(0.25)), 2, 2);
  }

  @Test
  void powersOfZeroAndZerothPowersAreFlat() {
    NDArray a = vector(0, -2, 3);
    expect("zeroth", a, (m, x) -> m.np().power(x, 0), 0, 0, 0);
    expect("nd zeroth", a, (m, x) -> m.nd().power(x, 0.0), 0, 0, 0);
    expect("first", a, (m, x) -> m.np().power(x, 1), 1, 1, 1);
    expect("square", a, (m, x) -> m.np().power(x, 2), 0, -4, 6);
    expect("bases", a, (m, x) -> m.np().power(x, like(x, 0, 3, 0)), 0, 12, 0);
    expect("nd bases", a, (m, x) -> m.nd().power(x, like(x, 0, 3, 0)), 0, 12, 0);
    NDArray b = vector(2, 0);
    expect("of 0", b, (m, x) -> m.np().power(0, x), 0, 0);
    expect("exponents", b, (m, x) -> m.np().power(like(x, 0, Math.E), x), 0, 1);
    expect("nd exponents", b, (m, x) -> m.nd().broadcastPower(like(x, 0), x), 0, 0);
    check(
        "polyval", (m, in) -> m.np().polyval(in.get(0), in.get(1)), vector(1, 0, 2), vector(0, 1));
  }

  @Test
  void activationsKeepTheirSlopesFarOut() {
    NDArray a = vector(-1e30, -1000, 0, 1000, 1e30);
    for (String type : List.of("softrelu", "sigmoid", "tanh", "softsign")) {
      double middle = type.equals("softrelu") ? 0.5 : type.equals("sigmoid") ? 0.25 : 1;
      double right = type.equals("softrelu") ? 1 : 0;
      expect(
          type,
          a,
          (m, x) -> byName(m, "Activation", Map.of("act_type", type), x),
          0,
          0,
          middle,
          right,
          right);
    }
    expect(
        "gelu",
        a,
        (m, x) -> byName(m, "LeakyReLU", Map.of("act_type", "gelu"), x),
        0,
        0,
        0.5,
        1,
        1);
    expect(
        "elu",
        a,
        (m, x) -> byName(m, "LeakyReLU", Map.of("act_type", "elu", "slope", "1"), x),
        0,
        0,
        1,
        1,
        1);
    expect(
        "selu",
        vector(-1000, -1, 1),
        (m, x) -> byName(m, "LeakyReLU", Map.of("act_type", "selu"), x),
        0,
        1.7580993 / Math.E,
        1.050701);
    expect("sigmoid", vector(-INF, -1000, 1000, INF), (m, x) -> m.npx().sigmoid(x), 0, 0, 0, 0);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 lacks these activations")
  void newerActivationsKeepTheirSlopesFarOut() {
    NDArray a = vector(-1e6, -1000, 0, 1000, 1e6);
    for (String type : List.of("mish", "log_sigmoid")) {
      double[] slopes = type.equals("mish") ? of(0, 0, 0.6, 1, 1) : of(1, 1, 0.5, 0, 0);
      expect(type, a, (m, x) -> byName(m, type, Map.of(), x), slopes);
      expect(
          "activation " + type,
          a,
          (m, x) -> byName(m, "Activation", Map.of("act_type", type), x),
          slopes);
    }
    expect("itself", vector(0, 2), (m, x) -> byName(m, "_npi_logaddexp", Map.of(), x, x), 1, 1);
    expect(
        "logaddexp",
        vector(-INF, -1000, 0, 1000, INF),
        (m, x) -> byName(m, "_npi_logaddexp", Map.of(), x, like(x, 0)),
        0,
        0,
        0.5,
        1,
        1);
    expect(
        "beside infinities",
        vector(1, 1, INF),
        (m, x) -> byName(m, "_npi_logaddexp", Map.of(), x, like(x, INF, -INF, INF)),
        0,
        1,
        1);
  }

  @Test
  void aSoftmaxPassesOverScoresOfMinusInfinity() {
    NDArray a = matrix(1, 1000, -INF, 1000);
    NDArray first = integers(0);
    expect("softmax", a, (m, x) -> m.npx().pick(m.npx().softmax(x), first), 0.25, 0, -0.25);
    expect("log", a, (m, x) -> m.npx().pick(m.npx().logSoftmax(x), first), 0.5, 0, -0.5);
    expect("entropy", a, (m, x) -> m.nd().softmaxCrossEntropy(x, like(x, 0)), -0.5, 0, 0.5);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no masked softmax")
  void aMaskedRowHasGradientZero() {
    NDArray a = matrix(2, 1, 1, 5, 1, 2, 3);
    NDArray mask = mx.np().cast(matrix(2, 1, 1, 0, 0, 0, 0), DType.BOOL);
    NDArray first = integers(0, 0);
    Map<String, String> none = Map.of();
    expect(
        "softmax",
        a,
        (m, x) -> m.npx().pick(byName(m, "masked_softmax", none, x, mask), first),
        0.25,
        -0.25,
        0,
        0,
        0,
        0);
    expect(
        "log",
        a,
        (m, x) -> m.npx().pick(byName(m, "masked_log_softmax", none, x, mask), first),
        0.5,
        -0.5,
        0,
        0,
        0,
        0);
  }

  @Test
  void aSumThatPassesOverNanGivesItNoGradient() {
    expect("nansum", vector(1, NAN, 2), (m, x) -> m.nd().nansum(x), 1, 0, 1);
    expect("nanToNum", vector(1, NAN, INF), (m, x) -> m.np().nanToNum(x), 1, 0, 0);
  }

  @Test
  void noGradientPassesThroughAStep() {
    List<BiFunction<MX, NDArray, NDArray>> steps =
        List.of(
            (m, x) -> m.nd().stopGradient(x),
            (m, x) -> m.np().floor(x),
            (m, x) -> m.nd().sign(x),
            (m, x) -> m.nd().greater(x, 0),
            (m, x) -> m.np().greater(x, 0),
            (m, x) -> m.np().cast(x, DType.INT32));
    for (BiFunction<MX, NDArray, NDArray> step : steps) {
      NDArray a = vector(0, 1);
      expect("beside", a, (m, x) -> m.np().multiply(x, step.apply(m, m.np().sqrt(x))), 0, 1);
      expect("alone", a, (m, x) -> step.apply(m, m.np().sqrt(x)), 0, 0);
    }
  }

  @Test
  void noGradientPassesToAShapeOrACondition() {
    NDArray a = vector(0, 4);
    expect("broadcastLike", a, (m, x) -> m.nd().broadcastLike(x, m.np().sqrt(x)), 1, 1);
    expect("reshapeLike", a, (m, x) -> m.nd().reshapeLike(x, m.np().sqrt(x)), 1, 1);
    expect("sliceLike", a, (m, x) -> m.nd().sliceLike(x, m.np().sqrt(x)), 1, 1);
    expect("where", a, (m, x) -> m.nd().where(m.np().sqrt(x), x, x), 1, 1);
  }

  @Test
  void aRefusedCallBehindAStepDoesNotMatter() {
    expect(
        "eigvals",
        matrix(1, 3),
        (m, x) -> m.np().multiply(x, m.nd().stopGradient(m.np().linalg().eigvals(x))),
        3);
  }

  @Test
  void aDrawFollowsItsParametersOrIsRefused() {
    NDArray one = vector(1);
    expect("mean", one, (m, x) -> m.np().random().normal(x, one), 1);
    expectRefusal("_sample_normal", one, (m, x) -> m.nd().sampleNormal(x, one));
    expectRefusal(
        "_random_brightness", any(2, 2, 3), (m, x) -> m.nd().image().randomBrightness(x, 0.5, 2));
  }

  @Test
  void aVariableBehindAStepHasGradientZero() {
    NDArray x = vector(0);
    NDArray y = vector(3);
    x.attachGrad(GradMode.ADD);
    x.grad().copyFrom(of(5));
    y.attachGrad();
    try (MX tape = mx.recording()) {
      NDArray head = tape.np().multiply(y, tape.nd().stopGradient(tape.np().exp(x)));
      List<NDArray> gradients = tape.gradients(List.of(head), List.of(x, y));
      compare("asked for", tape.np().concatenate(gradients).toDoubleArray(), of(0, 1));
      head.backward();
    }
    compare("added", x.grad().toDoubleArray(), of(5));
  }

  private NDArray like(NDArray x, double... values) {
    return mx.array(values, Shape.of(values.length), x.dtype());
  }
}
