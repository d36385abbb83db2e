package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typedmx.api.Index.all;
import static dev.typedmx.api.Index.at;
import static dev.typedmx.api.Index.range;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.NpArgsortOptions;
import dev.typedmx.api.ops.NpHistogramOptions.Bins;
import dev.typedmx.api.ops.NpPadOptions;
import dev.typedmx.api.ops.NpPadOptions.ReflectType;
import dev.typedmx.api.ops.NpPercentileOptions;
import dev.typedmx.api.ops.NpSortOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
final class FreeAxesTest {
  private interface Function extends BiFunction<MX, NDArray, NDArray> {}

  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @TestFactory
  Stream<DynamicTest> aTraceTakesEverySizeThatItsFunctionTakes() {
    Map<String, Function> all = new LinkedHashMap<>();
    all.put("mean", (m, x) -> m.np().mean(x, o -> o.axis(1)));
    all.put("sum", (m, x) -> m.np().sum(x));
    all.put("std", (m, x) -> m.np().std(x, o -> o.axis(1).ddof(1)));
    all.put("cumsum", (m, x) -> m.np().cumsum(x, o -> o.axis(-2)));
    all.put("argmax", (m, x) -> m.np().argmax(x, o -> o.axis(1)));
    all.put("nd argmax", (m, x) -> m.nd().argmax(x));
    all.put("average", (m, x) -> m.np().average(x, o -> o.axis(1).weights(m.np().exp(x))));
    all.put(
        "average along",
        (m, x) -> m.np().average(x, o -> o.axis(2).weights(m.array(new float[] {1, 2, 3, 4}))));
    all.put("norm", (m, x) -> m.np().linalg().norm(x, o -> o.axis(-1).keepdims(true)));
    all.put("whole norm", (m, x) -> m.np().linalg().norm(x));
    all.put("sort", (m, x) -> m.np().sort(x, o -> o.axis(1)));
    all.put("at", (m, x) -> m.get(x, all(), at(0)));
    all.put("last", (m, x) -> m.get(x, Index.ellipsis(), at(-1), Index.newAxis(), range(1, 3)));
    all.put("ranges", (m, x) -> m.get(x, all(), range(1, -1), range(3, -9, -2)));
    all.put("long range", (m, x) -> m.get(x, all(), range(2, Long.MAX_VALUE)));
    all.put("list", (m, x) -> m.get(x, all(), Index.array(0, -1, 2)));
    all.put("take", (m, x) -> m.np().take(x, m.array(new long[] {-2, 1}), o -> o.axis(1)));
    all.put("repeat", (m, x) -> m.np().repeat(x, 2, o -> o.axis(1)));
    all.put("roll", (m, x) -> m.np().roll(x, 2, o -> o.axis(1)));
    all.put("split", (m, x) -> m.np().split(x, 2, o -> o.axis(2)).get(1));
    all.put("split at", (m, x) -> m.np().split(x, new long[] {1, -1}, o -> o.axis(1)).get(1));
    all.put("stack", (m, x) -> m.np().stack(List.of(x, x), o -> o.axis(1)));
    all.put("where", (m, x) -> m.np().where(m.np().greater(x, 0), x, m.np().negative(x)));
    all.put("where number", (m, x) -> m.np().where(m.np().greater(x, 0), x, -1.0));
    all.put("clip", (m, x) -> m.np().clip(x, -0.5, 0.5));
    all.put("sign", (m, x) -> m.np().sign(x));
    all.put("fullLike", (m, x) -> m.np().fullLike(x, 3));
    all.put("pad", (m, x) -> m.np().pad(x, new long[][] {{0, 0}, {1, 2}, {0, 1}}));
    all.put(
        "broadcastArrays",
        (m, x) -> m.np().broadcastArrays(List.of(m.get(x, at(0), at(0)), x)).get(0));
    all.put(
        "attention",
        (m, x) -> m.np().matmul(m.npx().softmax(m.np().matmul(x, m.np().swapaxes(x, 1, 2))), x));
    all.put("det", (m, x) -> m.np().linalg().det(gram(m, x)));
    all.put("inv", (m, x) -> m.np().linalg().inv(gram(m, x)));
    all.put("median", (m, x) -> m.np().median(x, o -> o.axis(1)));
    all.put("whole median", (m, x) -> m.np().median(x));
    all.put(
        "quantiles",
        (m, x) ->
            m.np()
                .quantile(x, m.array(new double[] {0, 0.3, 1}), o -> o.axis(1, 0).keepdims(true)));
    all.put("arraySplit", (m, x) -> m.np().arraySplit(x, 3, o -> o.axis(1)).get(1));
    for (NpPadOptions.Mode mode : NpPadOptions.Mode.values()) {
      long[][] widths = {{0, 0}, {7, 2}, {0, 1}};
      all.put("pad " + mode, (m, x) -> m.np().pad(x, widths, o -> o.mode(mode)));
    }
    addOptions(all);
    all.put(
        "cross",
        (m, x) ->
            m.np()
                .cross(
                    m.get(x, Index.ellipsis(), range(0, 3)),
                    m.get(x, Index.ellipsis(), range(2, 4))));
    all.put(
        "index array",
        (m, x) -> m.get(x, all(), Index.array(m.np().argmax(x, o -> o.axis(1))), range(0, 1)));
    all.put("solve", (m, x) -> m.np().linalg().solve(gram(m, x), m.np().swapaxes(x, 1, 2)));
    all.put("heads", (m, x) -> m.npx().reshape(x, Shape.of(-2, -2, 2, -1)));
    all.put("positions", (m, x) -> m.npx().arangeLike(x, o -> o.axis(1)));
    all.put("width", (m, x) -> m.np().reshape(x, Shape.of(-1, x.shape().get(2))));
    return all.entrySet().stream()
        .map(one -> DynamicTest.dynamicTest(one.getKey(), () -> checkFree(one.getValue())));
  }

  @Test
  void aSubstituteReadsAnInfinityFromItsNode() {
    double far = Double.POSITIVE_INFINITY;
    Model net = trace(Shape.of(2), (m, x) -> m.np().nanToNum(x, o -> o.nan(far).posinf(9.0)));

    assertThat(predict(net, mx.array(new float[] {Float.NaN, (float) far, 1})).toDoubleArray())
        .isEqualTo(new double[] {far, 9, 1});
  }

  @Test
  void aRangeMayComeToNothingAtAnotherSize() {
    Model net = trace(Shape.of(3, 4), (m, x) -> m.np().exp(m.get(x, range(1, Long.MAX_VALUE))));

    assertThat(predict(net, values(Shape.of(1, 4))).shape()).isEqualTo(Shape.of(0, 4));
  }

  @Test
  void anExtentThatJavaReadsIsFixedAndRefusedByName() {
    Model net = trace(Shape.of(2, 3), (m, x) -> m.np().multiply(x, x.shape().get(0) == 1 ? 10 : 2));

    assertThat(net.signature().inputs().get("data").toString()).isEqualTo("float32[2, ?]");
    assertThat(predict(net, values(Shape.of(2, 7))).shape()).isEqualTo(Shape.of(2, 7));
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> predict(net, values(Shape.of(1, 3)))))
        .hasMessageThat()
        .startsWith("data must be float32[2, ?], but is float32[1, 3]");
  }

  @Test
  void anExtentOfAResultFixesJustTheAxesThatItFollows() {
    Function halves =
        (m, x) -> {
          NDArray even = m.np().swapaxes(m.get(x, all(), range(0, Long.MAX_VALUE, 2)), 0, 1);
          return m.np().multiply(even, even.shape().get(0));
        };
    Function constant =
        (m, x) -> {
          NDArray totals = m.np().sum(x, o -> o.axis(1).keepdims(true));
          return m.np().multiply(x, totals.shape().get(1));
        };

    assertThat(trace(Shape.of(1, 5, 4), halves).signature().inputs().get("data").toString())
        .isEqualTo("float32[batch, 5, ?]");
    assertThat(trace(Shape.of(1, 5, 4), constant).signature().inputs().get("data").toString())
        .isEqualTo("float32[batch, ?, ?]");
  }

  @Test
  void aHistogramThatNeedsValuesIsRefusedByName() {
    List<Function> calls =
        List.of(
            (m, x) -> m.np().histogram(x).hist(),
            (m, x) -> m.np().histogram(x, Bins.AUTO, o -> o.range(0, 1)).hist(),
            (m, x) -> m.np().histogram(x, o -> o.range(0, 1).weights(x)).hist());
    for (Function call : calls) {
      assertThat(assertThrows(IllegalStateException.class, () -> trace(Shape.of(3), call)))
          .hasMessageThat()
          .startsWith("histogram cannot read values while tracing");
    }
  }

  private static void addOptions(Map<String, Function> all) {
    all.put(
        "sum where",
        (m, x) -> m.np().sum(x, o -> o.axis(1).where(m.np().greater(x, 0)).initial(2)));
    all.put(
        "min where",
        (m, x) -> m.np().min(x, o -> o.axis(1).where(m.np().greater(x, 0)).initial(1.5)));
    all.put("std where", (m, x) -> m.np().std(x, o -> o.axis(1).where(m.np().less(x, 2))));
    all.put("var ddof", (m, x) -> m.np().var(x, o -> o.axis(1).ddof(0.5)));
    all.put("second diff", (m, x) -> m.np().diff(x, o -> o.axis(1).n(2).prepend(x).append(1)));
    all.put("ediff1d", (m, x) -> m.np().ediff1d(x, o -> o.toBegin(x).toEnd(1)));
    all.put("average keepdims", (m, x) -> m.np().average(x, o -> o.axis(1).keepdims(true)));
    all.put("diff", (m, x) -> m.np().diff(x, o -> o.axis(1).prepend(0).append(x)));
    all.put("linspace", (m, x) -> m.np().linspace(x, 2.0, 3, o -> o.axis(1)));
    all.put(
        "histogram", (m, x) -> m.np().histogram(x, 7, o -> o.range(-1, 2).density(true)).hist());
    all.put(
        "stable sort", (m, x) -> m.np().sort(x, o -> o.axis(1).kind(NpSortOptions.Kind.STABLE)));
    all.put(
        "stable argsort",
        (m, x) ->
            m.np().argsort(m.np().rint(x), o -> o.axis(1).kind(NpArgsortOptions.Kind.STABLE)));
    all.put(
        "pad odd",
        (m, x) ->
            m.np().pad(x, 6, o -> o.mode(NpPadOptions.Mode.REFLECT).reflectType(ReflectType.ODD)));
    all.put(
        "pad statLength",
        (m, x) -> m.np().pad(x, 1, o -> o.mode(NpPadOptions.Mode.MEAN).statLength(7)));
    for (NpPercentileOptions.Method method : NpPercentileOptions.Method.values()) {
      all.put(
          "quantile " + method, (m, x) -> m.np().quantile(x, 0.3, o -> o.axis(1).method(method)));
    }
  }

  private static NDArray gram(MX m, NDArray x) {
    NDArray wide = m.np().cast(x, DType.FLOAT64);
    return m.np().matmul(m.np().swapaxes(wide, 1, 2), wide);
  }

  private void checkFree(Function function) {
    Model net = trace(Shape.of(1, 5, 4), function);
    for (Shape shape : List.of(Shape.of(3, 5, 4), Shape.of(2, 9, 4), Shape.of(2, 700, 4))) {
      NDArray x = values(shape);
      NDArray expected = function.apply(mx, x);
      NDArray found = predict(net, x);
      assertThat(found.shape()).isEqualTo(expected.shape());
      assertThat(found.dtype()).isEqualTo(expected.dtype());
      double[] exact = expected.toDoubleArray();
      double[] given = found.toDoubleArray();
      for (int i = 0; i < exact.length; i++) {
        if (!(Math.abs(given[i] - exact[i]) <= 1e-4 * (1 + Math.abs(exact[i])))) {
          assertWithMessage("element %s of %s", i, shape).that(given[i]).isEqualTo(exact[i]);
        }
      }
    }
  }

  private Model trace(Shape shape, Function function) {
    return mx.trace(
        Map.of("data", values(shape)),
        Map.of(),
        (m, named) -> List.of(function.apply(m, named.get("data"))));
  }

  private NDArray predict(Model net, NDArray data) {
    return net.predict(mx, Map.of("data", data)).get(0);
  }

  private NDArray values(Shape shape) {
    Random random = new Random(shape.size());
    float[] values = new float[(int) shape.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return mx.array(values, shape);
  }
}
