package dev.typedmx.api.gradients;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.Index;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.NpPadOptions;
import dev.typedmx.api.ops.PadOptions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Gradients where elements are used many times, on shapes with inner axes of extent 1. */
final class BroadcastGradientsTest extends Slopes {
  private static final long[][][] PAIRS = {
    {{2, 1, 3}, {2, 4, 1}},
    {{3, 1}, {2, 1, 4}},
    {{}, {2, 3}},
    {{2, 1, 2, 1}, {3, 1, 2}},
    {{1}, {1, 1}},
    {{2, 1, 2, 1, 2}, {2, 1, 2, 1}}
  };

  @Test
  void matmulSumsOverTheAxesThatBroadcast() {
    NDArray b = mx.np().reshape(vector(1, 10, 100, 1000), Shape.of(2, 2, 1, 1));
    expect(
        "ones",
        mx.np().ones(Shape.of(2, 1, 1, 1)),
        (m, x) -> m.np().matmul(x, m.np().cast(b, x.dtype())),
        11,
        1100);
    long[][][] shapes = {
      {{2, 1, 2, 3}, {2, 4, 3, 2}},
      {{2, 1, 2, 3}, {4, 3, 2}},
      {{3, 2, 3}, {2, 1, 3, 2}},
      {{2, 1, 3, 2, 2}, {2, 1, 2, 2}},
      {{1, 2, 1, 2, 1, 2}, {2, 1, 2, 1, 2, 1}},
      {{3}, {2, 1, 3, 2}},
      {{2, 3, 2, 3}, {3}},
      {{1, 2, 3}, {4, 3, 2}},
      {{2, 4, 3}, {3, 2}}
    };
    for (long[][] pair : shapes) {
      check(
          Arrays.deepToString(pair),
          (m, in) -> m.np().matmul(in.get(0), in.get(1)),
          any(pair[0]),
          any(pair[1]));
    }
  }

  @Test
  void functionsOfTwoNumbersSumOverTheAxesThatBroadcast() {
    Map<String, Function<Np, BinaryOperator<NDArray>>> functions = new HashMap<>();
    functions.put("add", np -> np::add);
    functions.put("subtract", np -> np::subtract);
    functions.put("multiply", np -> np::multiply);
    functions.put("divide", np -> np::divide);
    functions.put("power", np -> np::power);
    functions.put("mod", np -> np::mod);
    functions.put("hypot", np -> np::hypot);
    functions.put("arctan2", np -> np::arctan2);
    functions.put("ldexp", np -> np::ldexp);
    functions.put("copysign", np -> np::copysign);
    functions.put("maximum", np -> np::maximum);
    functions.put("where", np -> (a, b) -> np.where(np.greater(a, 2), a, b));
    functions.forEach(
        (name, function) -> {
          for (long[][] pair : PAIRS) {
            NDArray a = mx.np().add(any(pair[0]), 2);
            NDArray b = mx.np().add(any(pair[1]), 2);
            String what = name + Arrays.deepToString(pair);
            check(what, (m, in) -> function.apply(m.np()).apply(in.get(0), in.get(1)), a, b);
            check(
                what + " mixed",
                DType.FLOAT64,
                (m, in) ->
                    function.apply(m.np()).apply(m.np().cast(in.get(0), DType.FLOAT32), in.get(1)),
                a,
                b);
          }
          NDArray whole = mx.np().reshape(integers(1, 3), Shape.of(2, 1));
          NDArray reals = mx.np().add(any(2, 1, 3), 2);
          checkOne(name + " by integers", (m, x) -> function.apply(m.np()).apply(x, whole), reals);
          checkOne(
              name + " of integers",
              (m, x) -> m.np().add(m.np().square(x), function.apply(m.np()).apply(whole, x)),
              reals);
        });
  }

  @Test
  void einsumTakesRepeatedAndBroadcastIndices() {
    for (boolean optimize : List.of(false, true)) {
      einsum("ii", optimize, any(3, 3));
      einsum("ii->i", optimize, any(3, 3));
      einsum("iji->j", optimize, any(2, 3, 2));
      einsum("iii->i", optimize, any(2, 2, 2));
      einsum("...ii->...i", optimize, any(2, 3, 3));
      einsum("i...i", optimize, any(3, 2, 3));
      einsum("iij,jkk->ik", optimize, any(2, 2, 3), any(3, 2, 2));
      einsum("ij->i", optimize, any(2, 3));
      einsum("ij,k->i", optimize, any(2, 3), any(2));
      einsum("ij,ij->ij", optimize, any(2, 1), any(2, 3));
      einsum("ij,jk", optimize, any(2, 1), any(3, 2));
      einsum("...ij,...jk", optimize, any(2, 1, 2, 3), any(3, 3, 2));
      einsum("bij,bjk->bik", optimize, any(2, 2, 3), any(2, 3, 2));
      einsum("ij,jk->ki", optimize, any(4, 3), any(3, 2));
      einsum("ij,jk,kl->il", optimize, any(3, 3), any(3, 3), any(3, 2));
      einsum("ab,bc,cd,de->ea", optimize, any(2, 3), any(3, 4), any(4, 3), any(3, 2));
      einsum("abc,cd,be->dea", optimize, any(2, 3, 4), any(4, 5), any(3, 2));
      einsum(",i->i", optimize, any(), any(3));
    }
  }

  @Test
  void productsSumOverTheAxesThatBroadcast() {
    check("dot", (m, in) -> m.np().dot(in.get(0), in.get(1)), any(2, 1, 3), any(4, 3, 2));
    check("dot by 0-d", (m, in) -> m.np().dot(in.get(0), in.get(1)), any(), any(4, 3));
    check(
        "tensordot of 0-d", (m, in) -> m.np().tensordot(in.get(0), in.get(1), 0), any(2, 3), any());
    check(
        "outer tensordot", (m, in) -> m.np().tensordot(in.get(0), in.get(1), 0), any(2, 3), any(2));
    check(
        "tensordot",
        (m, in) -> m.np().tensordot(in.get(0), in.get(1), new long[] {2, 0}, new long[] {0, 1}),
        any(2, 5, 3, 4),
        any(3, 2, 2, 3));
    check("inner", (m, in) -> m.np().inner(in.get(0), in.get(1)), any(2, 4, 3), any(5, 2, 3));
    check(
        "batchDot",
        (m, in) -> m.npx().batchDot(in.get(0), in.get(1), o -> o.transposeA(true).transposeB(true)),
        any(2, 3, 4, 2),
        any(2, 3, 5, 4));
    check(
        "nd dot",
        (m, in) -> m.nd().dot(in.get(0), in.get(1), o -> o.transposeA(true)),
        any(3, 2, 4),
        any(3, 2, 2));
    check(
        "gemm2",
        (m, in) -> m.nd().linalg().gemm2(in.get(0), in.get(1), o -> o.axis(0)),
        any(2, 3, 4),
        any(4, 3, 2));
    check("polyval", (m, in) -> m.np().polyval(in.get(0), in.get(1)), any(4), any(2, 3));
    check(
        "average",
        (m, in) -> m.np().average(in.get(0), o -> o.axis(1).weights(in.get(1))),
        any(2, 3, 4),
        vector(1, 2, 3));
    NDArray dominant = mx.np().add(any(2, 1, 2, 2), matrix(2, 4, 0, 0, 4));
    check("solve", (m, in) -> m.np().linalg().solve(in.get(0), in.get(1)), dominant, any(3, 2, 1));
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 lacks these operators")
  void newerOperatorsSumOverTheAxesThatBroadcast() {
    for (long[][] pair : PAIRS) {
      for (String operator : List.of("_npi_kron", "_npi_fmod", "_npi_fmax")) {
        check(
            operator + Arrays.deepToString(pair),
            (m, in) -> byName(m, operator, Map.of(), in.get(0), in.get(1)),
            any(pair[0]),
            mx.np().add(any(pair[1]), 1.5));
      }
    }
    check(
        "cross",
        (m, in) -> byName(m, "_npi_cross", Map.of(), in.get(0), in.get(1)),
        any(2, 1, 3),
        any(2, 4, 3));
    checkOne(
        "counts",
        (m, x) -> byName(m, "_npi_repeats", Map.of("repeats", "(2,0,3)", "axis", "0"), x),
        any(3, 2));
    checkOne(
        "rollaxis", (m, x) -> byName(m, "_npi_rollaxis", Map.of("axis", "2"), x), any(3, 4, 3));
    NDArray mask = mx.np().greater(any(2, 1, 4), -0.5);
    for (int axis = 0; axis < 3; axis++) {
      Map<String, String> along = Map.of("axis", "" + axis, "temperature", "2");
      checkOne(
          "masked " + axis, (m, x) -> byName(m, "masked_softmax", along, x, mask), any(2, 3, 4));
    }
  }

  @Test
  void copiesAddUpTheirGradients() {
    long[][] shapes = {{}, {3}, {2, 3}, {2, 1, 3}, {1, 2}, {2, 3, 2}, {2, 2, 2, 2}};
    long[][] repeats = {
      {2},
      {1},
      {2, 1},
      {1, 3},
      {2, 2},
      {2, 1, 2},
      {2, 2, 2},
      {3, 1, 1, 2},
      {2, 2, 2, 2},
      {1, 2, 1},
      {1, 1, 3, 1},
      {2, 1, 1, 1, 1, 1}
    };
    for (long[] shape : shapes) {
      for (long[] reps : repeats) {
        checkOne(
            "tile " + Arrays.toString(shape) + Arrays.toString(reps),
            (m, x) -> m.np().tile(x, reps),
            any(shape));
      }
    }
    NDArray a = any(2, 1, 3);
    checkOne("broadcastTo", (m, x) -> m.np().broadcastTo(x, Shape.of(2, 2, 4, 3)), a);
    checkOne("nd broadcastTo", (m, x) -> m.nd().broadcastTo(x, Shape.of(0, 4, 0)), a);
    checkOne("broadcastAxis", (m, x) -> m.nd().broadcastAxis(x, o -> o.axis(1).size(4)), a);
    checkOne(
        "broadcastLike", (m, x) -> m.nd().broadcastLike(x, m.np().tile(x, new long[] {4, 1})), a);
    checkOne("resize", (m, x) -> m.np().resize(x, Shape.of(4, 4)), a);
    checkOne("repeat", (m, x) -> m.np().repeat(x, 2), a);
    for (NpPadOptions.Mode mode : NpPadOptions.Mode.values()) {
      checkOne("pad " + mode, (m, x) -> m.np().pad(x, 4, o -> o.mode(mode)), a);
    }
    for (PadOptions.Mode mode : PadOptions.Mode.values()) {
      checkOne(
          "nd pad " + mode,
          (m, x) -> m.nd().pad(x, mode, new long[] {0, 0, 0, 0, 2, 1, 0, 3}),
          any(2, 2, 3, 4));
      checkOne(
          "nd pad 3-D " + mode,
          (m, x) -> m.nd().pad(x, mode, new long[] {0, 0, 0, 0, 1, 0, 2, 1, 0, 3}),
          any(1, 2, 2, 3, 4));
    }
  }

  @Test
  void selectionsAddUpTheirGradientsAlongEveryAxis() {
    NDArray a = any(3, 4, 3);
    NDArray places = mx.np().reshape(integers(2, -1, 0, 2), Shape.of(2, 2));
    for (int axis : new int[] {0, 1, -1}) {
      checkOne("take " + axis, (m, x) -> m.np().take(x, places, o -> o.axis(axis)), a);
      for (String mode : List.of("wrap", "clip")) {
        checkOne(
            mode + axis,
            (m, x) ->
                byName(
                    m, "take", Map.of("axis", "" + axis, "mode", mode), x, integers(-1, 7, 2, -5)),
            a);
      }
      checkOne("repeat " + axis, (m, x) -> m.nd().repeat(x, 2, o -> o.axis(axis)), a);
      checkOne("roll " + axis, (m, x) -> m.np().roll(x, -5, o -> o.axis(axis)), a);
      checkOne("delete " + axis, (m, x) -> m.np().delete(x, 1, o -> o.axis(axis)), a);
      check(
          "insert " + axis,
          (m, in) -> m.np().insert(in.get(0), new long[] {1, 1}, in.get(1), o -> o.axis(axis)),
          a,
          any(1));
      checkOne("cumsum " + axis, (m, x) -> m.np().cumsum(x, o -> o.axis(axis)), a);
      checkOne("diff " + axis, (m, x) -> m.np().diff(x, o -> o.n(2).axis(axis)), a);
      checkOne("sort " + axis, (m, x) -> m.np().sort(x, o -> o.axis(axis)), a);
      checkOne("nd sort " + axis, (m, x) -> m.nd().sort(x, o -> o.axis(axis).isAscend(false)), a);
      checkOne("topk " + axis, (m, x) -> m.npx().topkValues(x, o -> o.axis(axis).k(2)), a);
      checkOne("median " + axis, (m, x) -> m.np().median(x, o -> o.axis(axis)), a);
      checkOne(
          "softmax " + axis, (m, x) -> m.npx().softmax(x, o -> o.axis(axis).temperature(2)), a);
      checkOne(
          "logSoftmax " + axis,
          (m, x) -> m.npx().logSoftmax(x, o -> o.axis(axis).temperature(2)),
          a);
      checkOne("softmin " + axis, (m, x) -> m.nd().softmin(x, o -> o.axis(axis)), a);
      checkOne(
          "one part " + axis,
          (m, x) -> m.np().split(x, new long[] {1, 2}, o -> o.axis(axis)).get(1),
          a);
      checkOne(
          "empty part " + axis,
          (m, x) -> m.np().split(x, new long[] {0, 2}, o -> o.axis(axis)).get(1),
          a);
      checkOne("stack " + axis, (m, x) -> m.np().stack(List.of(x, a, x), o -> o.axis(axis)), a);
      checkOne(
          "concatenate " + axis,
          (m, x) -> m.np().concatenate(List.of(x, a, x), o -> o.axis(axis)),
          a);
      checkOne("flip " + axis, (m, x) -> m.np().flip(x, o -> o.axis(axis)), a);
    }
    check("beside nothing", (m, in) -> m.np().concatenate(in), any(0, 3), any(2, 3));
    checkOne("nd sort of a vector", (m, x) -> m.nd().sort(x), any(3));
    checkOne("rolled twice", (m, x) -> m.np().roll(x, new long[] {1, 2}, o -> o.axis(0, 1)), a);
    checkOne("moveaxis", (m, x) -> m.np().moveaxis(x, 0, -1), a);
    checkOne("diagonal", (m, x) -> m.np().diagonal(x, o -> o.offset(1).axis1(2).axis2(1)), a);
    checkOne("trace", (m, x) -> m.np().trace(x, o -> o.offset(-1).axis1(2).axis2(1)), a);
    checkOne("tril", (m, x) -> m.np().tril(x, o -> o.k(-1)), a);
    checkOne("tril of a vector", (m, x) -> m.np().tril(x), any(3));
    checkOne("diag", (m, x) -> m.np().diag(x, o -> o.k(1)), any(3, 4));
    checkOne("nd diag", (m, x) -> m.nd().diag(x, o -> o.k(1)), any(3, 4));
    checkOne("index array", (m, x) -> m.get(x, Index.at(1), Index.array(places)), a);
    checkOne("gatherNd", (m, x) -> m.npx().gatherNd(x, places), a);
  }

  @Test
  void tilesRepeatAlongManyAxes() {
    NDArray tiles = mx.np().tile(matrix(2, 1, 2, 3, 4), new long[] {2, 2, 2, 2});
    assertThat(tiles.shape()).isEqualTo(Shape.of(2, 2, 4, 4));
    compare(
        "tiles",
        tiles.toDoubleArray(),
        IntStream.range(0, 64).mapToDouble(i -> 1 + i % 2 + i / 4 % 2 * 2).toArray());
  }

  @Test
  void matmulBroadcastsOnManyAxes() {
    NDArray a = any(1, 2, 1, 2, 3, 2);
    NDArray b = any(2, 1, 2, 1, 2, 2);
    NDArray expected = mx.np().einsum("...ij,...jk", List.of(a, b));
    compare("products", mx.np().matmul(a, b).toDoubleArray(), expected.toDoubleArray());
    assertThrows(IllegalArgumentException.class, () -> byName(mx, "_npi_matmul", Map.of(), a, b));
  }

  @Test
  void aSparseOperandOfAProductHasAGradient() {
    expect(
        "elementwise",
        matrix(1, 2, 0),
        (m, x) ->
            m.nd()
                .sum(
                    m.nd()
                        .elemwiseMul(
                            m.nd().castStorage(x, StorageType.CSR),
                            m.np().cast(matrix(1, 3, 5), x.dtype()))),
        3,
        5);
    expect(
        "csr",
        matrix(1, 2, 0),
        (m, x) ->
            m.nd()
                .dot(
                    m.nd().castStorage(x, StorageType.CSR),
                    m.np().cast(matrix(2, 3, 5), x.dtype())),
        3,
        5);
  }

  @Test
  void aSparseGradientOfEmbeddingsIsDense() {
    expect(
        "ids",
        matrix(3, 1, 2, 3),
        (m, x) -> m.npx().embedding(integers(2, 0, 2), x, 3, 1, o -> o.sparseGrad(true)),
        1,
        0,
        2);
  }

  private void einsum(String subscripts, boolean optimize, NDArray... operands) {
    check(
        subscripts + " " + optimize,
        (m, in) -> m.np().einsum(subscripts, in, o -> o.optimize(optimize)),
        operands);
  }
}
