package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.ops.BatchNormResult;
import dev.typedmx.api.ops.Lq;
import dev.typedmx.api.ops.Moments;
import dev.typedmx.api.ops.SoftmaxOptions;
import dev.typedmx.api.ops.Syevd;
import dev.typedmx.api.ops.Topk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** How the typed methods behave, beyond giving the recorded results. */
class TypedCallsTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  private NDArray floats(float... values) {
    return mx.array(values);
  }

  @Test
  void sliceTakesOpenEndsAndANegativeStep() {
    Long[] open = {null};

    assertThat(mx.nd().slice(floats(0, 1, 2, 3), open, open, o -> o.step(-1)).toFloatArray())
        .isEqualTo(new float[] {3, 2, 1, 0});
  }

  @Test
  void aSamplersArrayFormUsesEachMean() {
    assertThat(mx.nd().sampleNormal(floats(0, 10), floats(0, 0)).toFloatArray())
        .isEqualTo(new float[] {0, 10});
  }

  @Test
  void concatenatingNeedsNoCount() {
    List<NDArray> parts = List.of(floats(1), floats(2), floats(3));

    assertThat(mx.np().concatenate(parts).toFloatArray()).isEqualTo(new float[] {1, 2, 3});
    assertThat(mx.nd().concat(parts, o -> o.dim(0)).toFloatArray())
        .isEqualTo(new float[] {1, 2, 3});
  }

  @Test
  void anOptionalInputSetsItsOwnFlag() {
    NDArray x = mx.array(new float[] {1, 2}, Shape.of(1, 2));

    assertThat(mx.npx().fullyConnected(x, x, 1).item()).isEqualTo(5);
    assertThat(mx.npx().fullyConnected(x, x, 1, o -> o.bias(floats(10))).item()).isEqualTo(15);
    assertThat(mx.npx().leakyRelu(mx.np().negative(x), o -> o.gamma(floats(2, 3))).toFloatArray())
        .isEqualTo(new float[] {-2, -6});
  }

  @Test
  void theScalarsJavaTypeSaysWhetherItIsAnInteger() {
    NDArray ints = mx.array(new int[] {1});

    assertThat(mx.np().add(ints, 2).dtype()).isEqualTo(DType.INT32);
    assertThat(mx.np().add(ints, 1.5).item()).isEqualTo(2.5);
  }

  @Test
  void aScalarOnTheLeftKeepsItsSide() {
    NDArray x = floats(1, 2, 4);

    assertThat(mx.nd().subtract(1.0, x).toFloatArray()).isEqualTo(new float[] {0, -1, -3});
    assertThat(mx.nd().divide(4, x).toFloatArray()).isEqualTo(new float[] {4, 2, 1});
    assertThat(mx.nd().power(3, x).toFloatArray()).isEqualTo(new float[] {3, 9, 81});
    assertThat(mx.nd().greater(2, x).toFloatArray()).isEqualTo(new float[] {1, 0, 0});
    assertThat(mx.nd().greaterEqual(2, x).toFloatArray()).isEqualTo(new float[] {1, 1, 0});
    assertThat(mx.nd().lesser(2, x).toFloatArray()).isEqualTo(new float[] {0, 0, 1});
    assertThat(mx.nd().lesserEqual(2, x).toFloatArray()).isEqualTo(new float[] {0, 1, 1});
  }

  @Test
  void outIsReturnedAndKeepsItsOwner() {
    NDArray out = floats(0, 0);
    try (MX child = mx.child()) {
      assertThat(child.np().add(floats(1, 2), 1, o -> o.out(out))).isSameInstanceAs(out);
    }

    assertThat(out.toFloatArray()).isEqualTo(new float[] {2, 3});
  }

  @Test
  void anUpdateChangesTheWeightInPlaceAndReturnsIt() {
    NDArray weight = floats(1, 2);

    assertThat(mx.nd().sgdUpdate(weight, floats(10, 10), 0.5)).isSameInstanceAs(weight);
    assertThat(weight.toFloatArray()).isEqualTo(new float[] {-4, -3});
  }

  @Test
  void theListsOfAVariadicUpdateMustAgreeInLength() {
    double[] two = {0.1, 0.1};

    IllegalArgumentException e =
        assertThrows(
            IllegalArgumentException.class,
            () ->
                mx.nd()
                    .multiSgdUpdate(List.of(floats(1), floats(2)), List.of(floats(1)), two, two));

    assertThat(e).hasMessageThat().contains("weights has 2 arrays and grads has 1");
  }

  @Test
  void aReadOnlyArrayIsNotOverwrittenByATypedCallOrByName() {
    NDArray momentum = floats(1).asReadOnly();
    List<NDArray> inputs = List.of(floats(1), floats(1), momentum);

    assertThrows(
        IllegalArgumentException.class,
        () -> mx.nd().sgdMomUpdate(floats(1), floats(1), momentum, 0.1));
    assertThrows(
        IllegalArgumentException.class,
        () -> mx.invoke("_sparse_sgd_mom_update", inputs, Map.of("lr", "0.1")));
    assertThrows(
        IllegalArgumentException.class, () -> mx.nd().resetArrays(List.of(floats(1), momentum)));
    assertThat(momentum.item()).isEqualTo(1);
  }

  @Test
  void indicesAreInt64() {
    NDArray x = floats(3, 1, 2);

    assertThat(mx.nd().argsort(x).dtype()).isEqualTo(DType.INT64);
    assertThat(mx.npx().topk(x).dtype()).isEqualTo(DType.INT64);
    Topk top = mx.npx().topkBoth(x, o -> o.k(2));
    assertThat(top.values().toFloatArray()).isEqualTo(new float[] {3, 2});
    assertThat(top.indices().toLongArray()).isEqualTo(new long[] {0, 2});
  }

  @Test
  void aRecordsPartsAreWhatTheirNamesSay() {
    NDArray x = mx.array(new float[] {1, 5}, Shape.of(2, 1));

    BatchNormResult norm =
        mx.training()
            .npx()
            .batchNormWithStats(x, floats(1), floats(0), floats(0), floats(1), o -> o.eps(0));
    Moments moments = mx.nd().moments(x, new long[] {0});
    Lq lq = mx.nd().linalg().gelqf(mx.array(new float[] {3, 4}, Shape.of(1, 2)));
    Syevd eigen = mx.nd().linalg().syevd(mx.array(new float[] {2, 0, 0, 1}, Shape.of(2, 2)));

    assertThat(List.of(norm.mean().item(), norm.inverseStd().item()))
        .containsExactly(3.0, 0.5)
        .inOrder();
    assertThat(List.of(moments.mean().item(), moments.variance().item()))
        .containsExactly(3.0, 4.0)
        .inOrder();
    assertThat(Math.abs(lq.l().item())).isEqualTo(5);
    assertThat(eigen.eigenvalues().toFloatArray()).isEqualTo(new float[] {1, 2});
  }

  @Test
  void aDtypeThatTheOperatorLacksIsRefusedWithThoseThatItHas() {
    IllegalArgumentException e =
        assertThrows(
            IllegalArgumentException.class,
            () -> mx.npx().softmax(floats(1), o -> o.dtype(DType.INT8)));

    assertThat(e).hasMessageThat().contains("[FLOAT16, FLOAT32, FLOAT64]");
  }

  @Test
  void aRefusedCallNamesTheOperatorItsParametersAndItsInputs() {
    MXNetException e =
        assertThrows(
            MXNetException.class,
            () -> mx.npx().convolution(floats(1, 2), floats(1), Shape.of(3, 3), 8));

    assertThat(e).hasMessageThat().containsMatch("(?s)Convolution.*num_filter");
    assertThat(e).hasMessageThat().contains("float32");
  }

  @Test
  void optionsCannotBeKeptForLater() {
    List<SoftmaxOptions> kept = new ArrayList<>();
    mx.npx().softmax(floats(1), kept::add);

    assertThrows(IllegalStateException.class, () -> kept.get(0).axis(0));
  }

  @Test
  void sparseArraysAreMadeComputedWithAndConverted() {
    NDArray csr =
        mx.csr(
            floats(1, 2),
            mx.array(new long[] {2, 0}),
            mx.array(new long[] {0, 1, 2}),
            Shape.of(2, 3));

    NDArray product = mx.nd().sparse().dot(csr, mx.array(new float[] {1, 10, 100}, Shape.of(3, 1)));
    NDArray rows =
        mx.nd()
            .castStorage(
                mx.array(new float[] {0, 0, 7, 8}, Shape.of(2, 2)), StorageType.ROW_SPARSE);

    assertThat(product.toFloatArray()).isEqualTo(new float[] {100, 2});
    assertThat(mx.nd().castStorage(csr, StorageType.DENSE).toFloatArray())
        .isEqualTo(new float[] {0, 0, 1, 2, 0, 0});
    assertThat(mx.sparseIndices(rows).toLongArray()).isEqualTo(new long[] {1});
    assertThat(mx.sparseValues(rows).toFloatArray()).isEqualTo(new float[] {7, 8});
  }

  @Test
  void dropoutDropsOnlyInTrainingMode() {
    NDArray ones = mx.np().ones(Shape.of(200));
    mx.seed(1);

    assertThat(mx.np().min(mx.npx().dropout(ones)).item()).isEqualTo(1);
    assertThat(mx.np().min(mx.training().child().npx().dropout(ones)).item()).isEqualTo(0);
  }
}
