package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.RnnOptions;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The typed methods that repair or check values do so in a trace too. */
@OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
final class TracedValuesTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  private UnaryOperator<NDArray> traced(NDArray example, BiFunction<MX, NDArray, NDArray> f) {
    Model model =
        mx.trace(Map.of("x", example), Map.of(), (m, in) -> List.of(f.apply(m, in.get("x"))));
    return x -> model.predict(mx, Map.of("x", x)).get(0);
  }

  private void assertFailsLate(String words, UnaryOperator<NDArray> model, NDArray x) {
    assertThat(assertThrows(MXNetException.class, () -> model.apply(x).toDoubleArray()))
        .hasMessageThat()
        .contains(words);
  }

  @Test
  void aBadIndexFailsTheModel() {
    NDArray row = mx.array(new float[] {10, 20, 30}, Shape.of(1, 3));
    NDArray good = mx.array(new long[] {2});
    UnaryOperator<NDArray> pick = traced(good, (m, x) -> m.npx().pick(row, x));
    UnaryOperator<NDArray> take = traced(good, (m, x) -> m.nd().take(row, x, o -> o.axis(1)));
    UnaryOperator<NDArray> oneHot = traced(good, (m, x) -> m.npx().oneHot(x, 3));

    assertFailsLate("pick needs", pick, mx.array(new long[] {3}));
    assertFailsLate("take needs", take, mx.array(new long[] {-1}));
    assertFailsLate("one_hot needs", oneHot, mx.array(new long[] {3}));
    assertThat(pick.apply(good).item()).isEqualTo(30);
    assertThat(take.apply(good).item()).isEqualTo(30);
    assertThat(oneHot.apply(good).toIntArray()).isEqualTo(new int[] {0, 0, 1});
  }

  @Test
  void aLossKeepsItsGuardAndItsRange() {
    NDArray scores = mx.array(new float[] {0, 100}, Shape.of(1, 2));
    UnaryOperator<NDArray> loss =
        traced(mx.array(new float[] {1}), (m, x) -> m.nd().softmaxCrossEntropy(scores, x));

    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> loss.apply(mx.array(new float[] {2}))))
        .hasMessageThat()
        .contains("label holds 2");
    assertThat(loss.apply(mx.array(new float[] {0})).item()).isWithin(1e-4).of(100);
  }

  @Test
  void theBoundOfAnIndexFollowsTheInput() {
    NDArray third = mx.array(new long[] {2});
    UnaryOperator<NDArray> pick =
        traced(mx.np().ones(Shape.of(1, 3)), (m, x) -> m.npx().pick(x, third));

    assertThat(pick.apply(mx.np().ones(Shape.of(1, 5))).item()).isEqualTo(1);
    assertFailsLate("pick needs", pick, mx.np().ones(Shape.of(1, 2)));
  }

  @Test
  void nanIsOrderedInRowsOfAnyLength() {
    UnaryOperator<NDArray> top =
        traced(mx.np().ones(Shape.of(1, 3)), (m, x) -> m.npx().topk(x, o -> o.k(2)));

    assertThat(top.apply(mx.array(new float[] {1, 7, Float.NaN, 3}, Shape.of(1, 4))).toIntArray())
        .isEqualTo(new int[] {2, 1});
  }

  @Test
  void aRecurrenceWithLengthsServesAnyNumberOfSteps() {
    NDArray weights = mx.array(new float[] {1, 1, 1, 1, 0, 0, 0, 0});
    NDArray state = mx.np().zeros(Shape.of(2, 1, 1));
    NDArray length = mx.array(new int[] {1});
    UnaryOperator<NDArray> rnn =
        traced(
            mx.np().ones(Shape.of(3, 1, 1)),
            (m, x) ->
                m.npx()
                    .rnn(
                        x,
                        weights,
                        state,
                        1,
                        1,
                        RnnOptions.Mode.RNN_RELU,
                        o -> o.bidirectional(true).sequenceLength(length)));

    assertThat(rnn.apply(mx.array(new float[] {1, 100}, Shape.of(2, 1, 1))).toIntArray())
        .isEqualTo(new int[] {1, 1, 0, 0});
  }

  @Test
  void aDilatedDeconvolutionStridesInOneAxisOrThree() {
    for (Shape kernel : List.of(Shape.of(2), Shape.of(1, 1, 2))) {
      Shape shape = kernel.ndim() == 1 ? Shape.of(1, 1, 2) : Shape.of(1, 1, 1, 1, 2);
      NDArray weight = mx.array(new float[] {10, 100}, shape);
      UnaryOperator<NDArray> spread =
          traced(
              mx.np().ones(shape),
              (m, x) ->
                  m.npx()
                      .deconvolution(x, weight, kernel, 1, o -> o.stride(kernel).dilate(kernel)));

      assertThat(spread.apply(mx.array(new float[] {1, 2}, shape)).toIntArray())
          .isEqualTo(new int[] {10, 0, 120, 0, 200});
    }
  }

  @Test
  void aBadIdFailsTheModel() {
    NDArray table = mx.array(new float[] {10, 20, 30}, Shape.of(3, 1));
    UnaryOperator<NDArray> embed =
        traced(mx.array(new long[] {0}), (m, x) -> m.npx().embedding(x, table, 3, 1));

    assertThat(embed.apply(mx.array(new long[] {2})).item()).isEqualTo(30);
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> embed.apply(mx.array(new long[] {99}))))
        .hasMessageThat()
        .contains("99");
  }

  @Test
  void integersAreExactOrRefused() {
    NDArray one = mx.array(new long[] {1});
    UnaryOperator<NDArray> power = traced(one, (m, x) -> m.nd().power(3, x));
    UnaryOperator<NDArray> sum = traced(one, (m, x) -> m.nd().sum(m.np().cast(x, DType.UINT8)));

    assertThat(power.apply(mx.array(new long[] {20})).toLongArray()[0]).isEqualTo(3486784401L);
    assertThat(traced(one, (m, x) -> m.np().power(x, 20)).apply(mx.array(new long[] {3})).item())
        .isEqualTo(3486784401.0);
    assertThat(sum.apply(mx.array(new long[] {200, 55})).item()).isEqualTo(255);
    assertFailsLate("negative exponent", power, mx.array(new long[] {-1}));
    assertFailsLate("from 0 to 255", sum, mx.array(new long[] {200, 56}));
  }
}
