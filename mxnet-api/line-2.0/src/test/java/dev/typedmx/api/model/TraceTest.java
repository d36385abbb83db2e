package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.Optimizer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
final class TraceTest extends ModelFixture {
  private Model trace(NDArray example, BiFunction<MX, NDArray, NDArray> function) {
    return mx.trace(
        Map.of("data", example), Map.of(), (m, in) -> List.of(function.apply(m, in.get("data"))));
  }

  @Test
  void theFunctionDoesNotRunForPredictionsOfAnySize() {
    AtomicInteger runs = new AtomicInteger();
    Model model =
        trace(
            row(0, 0),
            (m, x) -> {
              runs.incrementAndGet();
              return m.np().add(m.np().multiply(x, 2), x);
            });

    assertNear(predict(model, mx.array(new float[] {1, 2, 3}, Shape.of(3, 1))), 3, 6, 9);
    assertThat(runs.get()).isEqualTo(1);
    assertThat(model.layerNames()).containsExactly("multiply_scalar0_output", "add0_output");
    assertFails(
        IllegalArgumentException.class,
        () -> predict(model, vector(1)),
        "must be float32[batch, ?]");
    assertFails(
        IllegalArgumentException.class,
        () -> predict(model, mx.np().cast(row(1), DType.INT32)),
        "must be float32[batch, ?], but is int32[1, 1]");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void methodsThatOnlyCheckShapesLeaveTheBatchSizeFree(int rows) {
    NDArray w = noise(3, 2);
    BiFunction<MX, NDArray, NDArray> function =
        (m, x) -> {
          NDArray y = m.np().add(m.np().dot(x, w), m.np().matmul(x, w));
          NDArray centred = m.np().subtract(y, m.np().mean(y, o -> o.axis(0)));
          return m.np()
              .add(
                  m.np().sum(m.npx().softmax(centred), o -> o.axis(1)),
                  m.np().max(y, o -> o.axis(1)));
        };
    Model model = trace(noise(rows, 3), function);
    for (int size : List.of(1, 2, 9)) {
      NDArray x = noise(size, 3);
      assertNear(predict(model, x), function.apply(mx, x).toFloatArray());
    }
  }

  @Test
  void aShapeThatWentIntoTheGraphIsRequired() {
    List<BiFunction<MX, NDArray, NDArray>> functions =
        List.of(
            (m, x) -> m.np().divide(x, x.shape().get(0)),
            (m, x) -> m.np().multiply(x, mx.array(new float[] {1f / x.shape().get(0)})));
    for (BiFunction<MX, NDArray, NDArray> function : functions) {
      Model model = trace(vector(0, 0), function);

      assertNear(predict(model, vector(2, 4)), 1, 2);
      assertFails(
          IllegalArgumentException.class,
          () -> predict(model, vector(1, 2, 3)),
          "must be float32[2]",
          "shapes were read");
    }
  }

  @Test
  void aSizeThatDependsOnValuesCannotBeRead() {
    assertFails(
        IllegalStateException.class,
        () ->
            trace(
                vector(1, 0),
                (m, x) -> {
                  NDArray kept = m.invoke("_contrib_boolean_mask", List.of(x, x), Map.of()).get(0);
                  return m.np().divide(kept, kept.shape().get(0));
                }),
        "depends on the values");
  }

  @Test
  void trainingChangesTheCallersParametersButNoConstant() throws IOException {
    NDArray w = vector(0);
    NDArray offset = vector(1);
    Model model =
        mx.trace(
            Map.of("data", vector(0)),
            Map.of("w", w),
            (m, in) -> List.of(m.np().add(m.np().multiply(in.get("data"), w), offset)));
    offset.close();
    assertThat(model.parameters()).containsExactly("w", w);
    w.attachGrad();
    Optimizer sgd = Optimizer.sgd(mx, model.parameters(), 0.25);
    for (int step = 0; step < 30; step++) {
      try (MX tape = mx.recording()) {
        NDArray y = model.forward(tape, Map.of("data", vector(1))).get(0);
        tape.np().square(tape.np().subtract(y, 4)).backward();
      }
      sgd.step();
    }
    model.export(folder.resolve("line").toString(), 12);
    Model loaded =
        mx.loadModel(folder.resolve("line-symbol.json"), folder.resolve("line-0012.params"));

    assertNear(predict(loaded, vector(2, 3)), 7, 10);
    assertThat(loaded.parameters().keySet()).containsExactly("w");
  }

  @Test
  void anExportedSortNamesItsAxisAsPythonNeeds() throws IOException {
    mx.trace(
            Map.of("data", mx.array(new int[] {2, 1})),
            Map.of(),
            (m, in) -> List.of(m.nd().sort(in.get("data"))))
        .export(folder.resolve("sorted"), 0);
    assertThat(Files.readString(folder.resolve("sorted-symbol.json")))
        .containsMatch("\"axis\": ?\"-1\"");
  }

  @Test
  void dropoutAndNormalizationFollowTheModeOfTheRun() {
    Map<String, NDArray> parameters =
        Map.of("gamma", vector(1), "beta", vector(0), "mean", vector(0), "var", vector(1));
    Model model;
    try (MX tape = mx.recording()) {
      NDArray example = tape.np().zeros(Shape.of(2, 1));
      model =
          mx.trace(
              Map.of("data", example),
              parameters,
              (m, in) ->
                  List.of(
                      m.npx()
                          .batchNorm(
                              in.get("data"),
                              in.get("gamma"),
                              in.get("beta"),
                              in.get("mean"),
                              in.get("var"),
                              o -> o.eps(1e-9)),
                      m.npx().dropout(m.np().tile(in.get("data"), 100))));
    }
    Map<String, NDArray> inputs = Map.of("data", mx.array(new float[] {1, 3}, Shape.of(2, 1)));
    assertThat(model.auxiliaryStates().keySet()).containsExactly("mean", "var");
    parameters.get("beta").attachGrad();

    List<NDArray> served = model.forward(mx, inputs);
    assertNear(served.get(0).toFloatArray(), 1, 3);
    assertThat(mx.np().min(served.get(1)).item()).isEqualTo(1);
    List<NDArray> training = model.forward(mx.training(), inputs);
    assertNear(training.get(0).toFloatArray(), -1, 1);
    assertThat(mx.np().min(training.get(1)).item()).isEqualTo(0);
  }

  @Test
  void aModelCanBeAPartOfATrace() throws IOException {
    Model inner = convnet();
    NDArray x = noise(2, 2, 6, 6);
    Model outer =
        mx.trace(
            Map.of("data", noise(1, 2, 6, 6)),
            Map.of("bias", inner.parameters().get("b3")),
            (m, in) -> {
              Map<String, NDArray> inputs = Map.of("data", in.get("data"));
              assertFails(IllegalStateException.class, () -> inner.predict(m, inputs), "forward");
              return inner.forward(m, inputs);
            });

    assertNear(predict(outer, x), predict(inner, x));
    assertThat(outer.parameters().keySet()).containsExactly("bias");
  }

  @Test
  void aLongChainTracesRunsAndTrains() {
    Model model =
        trace(
            vector(1, 0),
            (m, x) -> {
              NDArray y = x;
              for (int i = 0; i < 20_000; i++) {
                y = m.np().add(y, 1);
              }
              return m.invoke("_contrib_boolean_mask", List.of(y, x), Map.of()).get(0);
            });
    NDArray x = vector(0, 2);
    x.attachGrad();

    assertNear(predict(model, x), 20_002);
    Model chain = model.upTo("add_scalar19999");
    for (int i = 0; i < 3; i++) {
      assertNear(predict(chain, x), 20_000, 20_002);
    }
    try (MX tape = mx.recording()) {
      chain.forward(tape, Map.of("data", x)).get(0).backward();
    }
    assertNear(x.grad().toFloatArray(), 1, 1);
  }

  @Test
  void inputsMayBeUnusedOrReturned() {
    Model model =
        mx.trace(
            Map.of("größe", vector(0), "unused", vector(0)),
            Map.of(),
            (m, in) -> List.of(in.get("größe"), in.get("größe")));
    List<NDArray> outputs = model.predict(mx, Map.of("größe", vector(3), "unused", vector(4)));

    assertThat(model.inputNames()).containsExactly("größe", "unused");
    assertThat(model.outputNames()).containsNoDuplicates();
    assertNear(outputs.get(1).toFloatArray(), 3);
  }

  @Test
  void whatAGraphCannotHoldIsRefused() {
    NDArray one = vector(1);

    assertFails(
        IllegalStateException.class, () -> trace(one, (m, x) -> mx.np().negative(one)), "tracing");
    assertFails(
        IllegalStateException.class,
        () -> trace(one, (m, x) -> m.np().add(x, x.item())),
        "no values");
    assertFails(
        IllegalStateException.class,
        () -> trace(one, (m, x) -> m.np().add(x, x, o -> o.out(x))),
        "out");
    assertFails(
        IllegalStateException.class,
        () -> trace(one, (m, x) -> m.training().npx().dropout(x)),
        "mode");
    assertFails(
        IllegalArgumentException.class,
        () -> mx.trace(Map.of("a", one), Map.of(), (m, in) -> List.of()),
        "no outputs");
    assertFails(
        IllegalArgumentException.class,
        () -> mx.trace(Map.of("a", one), Map.of("a", one), (m, in) -> List.of(one)),
        "an input and a parameter");
    assertNear(mx.np().negative(one).toFloatArray(), -1);
  }

  @Test
  void aJoinCanComeBeforeACallWhoseSizeDependsOnTheValues() {
    List<BiFunction<MX, List<NDArray>, NDArray>> joins =
        List.of(
            (m, all) -> m.np().vstack(all),
            (m, all) -> m.np().hstack(all),
            (m, all) -> m.np().dstack(all),
            (m, all) -> m.np().columnStack(all));
    for (BiFunction<MX, List<NDArray>, NDArray> join : joins) {
      for (NDArray x : List.of(noise(2), noise(2, 3))) {
        NDArray joined = join.apply(mx, List.of(x, x, x));
        NDArray all = mx.np().ones(Shape.of(joined.shape().get(0)));
        Model model =
            trace(
                x,
                (m, in) -> m.nd().contrib().booleanMask(join.apply(m, List.of(in, in, in)), all));
        assertNear(predict(model, x), joined.toFloatArray());
      }
    }
  }

  @Test
  void tilingLeavesTheBatchSizeFree() {
    for (long[] reps : new long[][] {{1, 2, 1}, {1, 2, 3}, {2, 2, 2, 2}}) {
      Model model = trace(noise(2, 2, 3), (m, x) -> m.np().tile(x, reps));
      NDArray x = noise(4, 2, 3);
      assertNear(predict(model, x), mx.np().tile(x, reps).toFloatArray());
    }
  }

  @Test
  void aTracedQuantileHasItsValueAndGradient() {
    Model model = trace(vector(0, 0, 0, 0), (m, x) -> m.np().quantile(x, 0.5));
    NDArray x = vector(3, 1, 2, 7);

    assertNear(predict(model, x), 2.5f);
    assertNear(slope(model, x), 0.5f, 0, 0.5f, 0);
  }

  @Test
  void aTracedPseudoInverseHasAGradientWhereSingularValuesRepeat() {
    NDArray identity = mx.array(new float[] {1, 0, 0, 1}, Shape.of(2, 2));
    Model model = trace(identity, (m, x) -> m.np().linalg().pinv(x));

    assertNear(predict(model, identity), 1, 0, 0, 1);
    assertNear(slope(model, identity), -1, -1, -1, -1);
  }

  private float[] slope(Model model, NDArray x) {
    x.attachGrad();
    try (MX tape = mx.recording()) {
      model.forward(tape, Map.of("data", x)).get(0).backward();
    }
    return x.grad().toFloatArray();
  }

  @Test
  void aTraceChecksShapesButNotTracedValuesAndServesOtherShapes() {
    Map<String, NDArray> example = Map.of("x", mx.array(new int[] {6, 8}));
    NDArray one = mx.array(new int[] {1});
    Model quotients =
        mx.trace(
            example,
            Map.of(),
            (m, in) -> {
              assertFails(
                  IllegalArgumentException.class,
                  () -> m.nd().stack(List.of(in.get("x"), one)),
                  "shape");
              return List.of(m.nd().elemwiseDiv(in.get("x"), in.get("x")));
            });

    assertThat(
            quotients.predict(mx, Map.of("x", mx.array(new int[] {1, 2, 3}))).get(0).toIntArray())
        .isEqualTo(new int[] {1, 1, 1});
  }

  @Test
  void aLegacyFunctionIsRefused() {
    assertFails(
        IllegalStateException.class,
        () -> trace(vector(2, 0), (m, x) -> m.legacy().setValue(1, x)),
        "cannot be traced");
  }

  @Test
  void functionsOfSeveralStepsCanBeTraced() {
    Dataset<NDArray> rows =
        mx.datasets().ndArray(mx.array(new int[] {7, -3, 4, 0}, Shape.of(2, 2))).build();

    Dataset<NDArray> mapped =
        rows.map((m, row) -> m.np().sort(m.np().clip(m.np().floorDivide(row, 2), -1.5, 2.5)));

    assertThat(mapped.get(mx, 0).toDoubleArray()).isEqualTo(new double[] {-1.5, 2.5});
    assertThat(mapped.get(mx, 1).toDoubleArray()).isEqualTo(new double[] {0, 2});
  }
}
