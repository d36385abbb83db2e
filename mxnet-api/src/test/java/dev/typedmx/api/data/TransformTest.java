package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.Triple;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.OnlyOn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

final class TransformTest extends DatasetFixture {
  private final Dataset<NDArray> vectors =
      rows(mx.array(new float[] {1, 2, 3, 4, 5, 6}, Shape.of(3, 2)));
  private final Dataset<Pair> pairs = Dataset.zip(vectors, rows(mx.array(new float[] {7, 8, 9})));
  private final Dataset<NDArray> ragged =
      LineData.scoped(mx, Dataset.of(3, (m, i) -> m.nd().full(Shape.of(i + 1), 3)));

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 runs the function for each item, untraced")
  void theFunctionRunsOnceWhateverTheExtents() {
    AtomicInteger runs = new AtomicInteger();
    Dataset<NDArray> squares =
        ragged.map(
            (m, x) -> {
              runs.incrementAndGet();
              return m.nd().square(x);
            });

    assertThat(squares.get(mx, 0).toFloatArray()).isEqualTo(new float[] {9});
    assertThat(squares.get(mx, 2).toFloatArray()).isEqualTo(new float[] {9, 9, 9});
    assertThat(runs.get()).isEqualTo(1);
  }

  @Test
  void mapFirstKeepsTheOtherFields() {
    Pair item = pairs.mapFirst((m, x) -> m.nd().square(x)).get(mx, 1);

    assertThat(item.arrays().toString()).isEqualTo("[[ 9. 16.], 8.0]");
  }

  @Test
  void fieldsKeepTheirPlacesWhateverOrderTheGraphUsesThemIn() {
    Triple item =
        pairs
            .map(
                (m, p) -> {
                  NDArray scaled =
                      m.nd().broadcastSub(m.nd().reshape(p.second(), Shape.of(1)), p.first());
                  return new Triple(p.second(), scaled, p.first());
                })
            .get(mx, 2);

    assertThat(item.arrays().toString()).isEqualTo("[9.0, [4. 3.], [5. 6.]]");
  }

  @Test
  void aFunctionMayOnlyRearrange() {
    assertThat(pairs.map((m, p) -> p.second()).get(mx, 1).item()).isEqualTo(8);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 runs the function for each item, untraced")
  void otherArraysBecomeConstants() {
    NDArray mean = mx.array(new float[] {1, 2});
    Dataset<Pair> centred =
        vectors.map(
            (m, x) ->
                new Pair(
                    m.nd().elemwiseMul(m.nd().elemwiseSub(x, mean), m.array(new float[] {10, 1})),
                    mean));
    mean.close();
    centred.get(mx, 0).second().copyFrom(new float[] {0, 0});

    assertThat(centred.get(mx, 2).arrays().toString()).isEqualTo("[[40.  4.], [1. 2.]]");
  }

  @Test
  void aShapeThatTheFunctionReadsIsRightForEveryItem() {
    Dataset<NDArray> lengths = ragged.map((m, x) -> m.array(x.shape().toArray()));

    assertThat(lengths.get(mx, 0).item()).isEqualTo(1);
    assertThat(lengths.get(mx, 2).item()).isEqualTo(3);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 runs the function for each item, untraced")
  void valuesCannotBeFrozenIntoTheGraph() {
    assertFails(
        IllegalStateException.class,
        () -> vectors.map((m, x) -> m.array(x.toFloatArray())),
        "being traced");
    assertFails(
        IllegalStateException.class, () -> vectors.map((m, x) -> mx.nd().square(x)), "the scope");
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 runs the function for each item, untraced")
  void aTracedArrayDoesNotOutliveTheTrace() {
    List<NDArray> escaped = new ArrayList<>();
    vectors.map(
        (m, x) -> {
          escaped.add(mx.adopt(m.nd().square(x)));
          return x;
        });

    assertThat(escaped.get(0).isClosed()).isTrue();
  }

  @Test
  void anIntermediateMayBeClosedAndShapesMayDependOnValues() {
    Dataset<NDArray> large =
        vectors.map(
            (m, x) -> {
              try (NDArray over = m.nd().relu(m.nd().elemwiseSub(x, m.array(new float[] {3, 1})))) {
                return m.nd().square(m.nd().contrib().booleanMask(x, over));
              }
            });

    assertThat(large.get(mx, 0).toFloatArray()).isEqualTo(new float[] {4});
    assertThat(large.get(mx, 2).toFloatArray()).isEqualTo(new float[] {25, 36});
  }

  @Test
  void randomOperatorsDrawForEachItem() {
    Dataset<NDArray> noise =
        vectors.map((m, x) -> m.invoke("_random_uniform_like", List.of(x), Map.of()).get(0));

    assertThat(noise.get(mx, 0).toFloatArray()).isNotEqualTo(noise.get(mx, 0).toFloatArray());
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 runs the function for each item, untraced")
  void aFunctionThatDoesNotFitFailsAtOnceAndLeavesTheThreadUsable() {
    assertFails(
        MXNetException.class,
        () -> vectors.map((m, x) -> m.nd().elemwiseAdd(x, m.array(new float[5]))),
        "float32 (2,)");
    assertFails(
        IllegalStateException.class,
        () -> vectors.map((m, x) -> m.nd().square(x, o -> o.out(x))),
        "with out");
    assertFails(
        MXNetException.class,
        () ->
            vectors
                .map(
                    (m, x) ->
                        m.npx().image().imdecode(m.nd().cast(m.nd().repeat(x, 4), DType.UINT8)))
                .get(mx, 0),
        "imdecode");

    assertThat(mx.nd().square(mx.array(new float[] {3})).item()).isEqualTo(9);
  }

  @Test
  void anItemThatTheGraphRefusesFailsAlone() {
    Dataset<NDArray> sums = ragged.map((m, x) -> m.nd().elemwiseAdd(x, m.array(new float[] {1})));

    assertFails(MXNetException.class, () -> sums.get(mx, 1), "float32 (2,)");
    assertThat(sums.get(mx, 0).item()).isEqualTo(4);
  }

  @Test
  void anEmptyDatasetMapsToAnEmptyOne() {
    assertThat(vectors.range(0, 0).map((m, x) -> m.nd().square(x)).size()).isEqualTo(0);
  }
}
