package dev.typedmx.api.values;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ExtremeValuesTest extends OpenScope {
  private static final List<DType> REALS = List.of(DType.FLOAT32, DType.FLOAT64);

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no logaddexp")
  void logaddexpByNameTakesOneForAnAbsentNumber() {
    NDArray a = mx.array(new float[] {1, 1000});

    assertClose(
        mx.invoke("_npi_logaddexp_scalar", List.of(a), Map.of()).get(0), 1 + Math.log(2), 1000);
  }

  @Test
  void aGridOneCellWideIsRefused() {
    NDArray theta = mx.array(new float[] {1, 0, 0, 0, 1, 0}, Shape.of(1, 6));
    NDArray flow = np.zeros(Shape.of(1, 2, 3, 1));

    assertThrows(IllegalArgumentException.class, () -> nd.gridGenerator(theta, Shape.of(1, 2)));
    assertThrows(
        IllegalArgumentException.class,
        () -> mx.invoke("GridGenerator", List.of(flow), Map.of("transform_type", "warp")));
    assertClose(nd.gridGenerator(theta, Shape.of(2, 2)), -1, 1, -1, 1, -1, -1, 1, 1);
  }

  @Test
  void anInfiniteTermGivesAnInfiniteTotal() {
    for (DType dtype : REALS) {
      NDArray a =
          np.cast(mx.array(new double[] {NEGATIVE_INFINITY, 1, 2, 3}, Shape.of(2, 2)), dtype);

      assertClose(np.sum(a), NEGATIVE_INFINITY);
      assertClose(mx.invoke("_npi_sum", List.of(a), Map.of()).get(0), NEGATIVE_INFINITY);
      assertClose(np.sum(a, o -> o.axis(0)), NEGATIVE_INFINITY, 4);
      assertClose(np.sum(a, o -> o.axis(-1)), NEGATIVE_INFINITY, 5);
      assertClose(np.mean(a), NEGATIVE_INFINITY);
      assertClose(np.mean(a, o -> o.axis(0)), NEGATIVE_INFINITY, 2);
      assertClose(np.sum(np.tile(a, new long[] {1, 1000})), NEGATIVE_INFINITY);
      assertClose(np.linalg().norm(a), POSITIVE_INFINITY);
      assertClose(nd.nansum(a), NEGATIVE_INFINITY);
      assertClose(nd.norm(a, o -> o.ord(1)), POSITIVE_INFINITY);
    }
  }

  @Test
  void aNanScoreSpoilsEveryLogProbabilityOfItsRow() {
    for (DType dtype : REALS) {
      NDArray scores =
          np.cast(mx.array(new double[] {NaN, 1, NEGATIVE_INFINITY, 1}, Shape.of(2, 2)), dtype);

      assertClose(npx.logSoftmax(scores), NaN, NaN, NEGATIVE_INFINITY, 0);
    }
  }

  @Test
  void crossEntropyHasNoCeiling() {
    for (DType dtype : REALS) {
      NDArray scores = np.cast(mx.array(new double[] {0, 100, 0, 0}, Shape.of(2, 2)), dtype);
      scores.attachGrad();
      try (MX tape = mx.recording()) {
        NDArray loss =
            tape.nd()
                .softmaxCrossEntropy(scores, tape.np().zeros(Shape.of(2), o -> o.dtype(dtype)));
        loss.backward();

        assertClose(loss, 100 + Math.log(2));
        assertClose(scores.grad(), -1, 1, -0.5, 0.5);
      }
    }
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no log-sigmoid")
  void logSigmoidDoesNotUnderflow() {
    for (DType dtype : REALS) {
      List<NDArray> x = List.of(np.cast(mx.array(new double[] {-1000, 0, 1000, NaN}), dtype));
      double[] expected = {-1000, -Math.log(2), 0, NaN};

      assertClose(mx.invoke("log_sigmoid", x, Map.of()).get(0), expected);
      assertClose(mx.invoke("Activation", x, Map.of("act_type", "log_sigmoid")).get(0), expected);
    }
  }
}
