package dev.typedmx.api.gradients;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.NpLinalgQrOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Gradients of linear algebra, also where matrices are singular or their values repeat. */
final class MatrixGradientsTest extends Slopes {
  private final NDArray identity = matrix(2, 1, 0, 0, 1);

  @Test
  void aPseudoInverseHasAGradientWhereItsValuesRepeat() {
    expect("identity", identity, (m, x) -> m.np().linalg().pinv(x), -1, -1, -1, -1);
    expect(
        "by name",
        identity,
        (m, x) -> byName(m, "_npi_pinv_scalar_rcond", Map.of(), x),
        -1,
        -1,
        -1,
        -1);
    for (NDArray a :
        List.of(regular(4, 2), regular(2, 4), regular(2, 2, 3, 2), matrix(3, 2, 0, 0, 2, 0, 0))) {
      checkOne("pinv " + a.shape(), (m, x) -> m.np().linalg().pinv(x), a);
    }
    checkOne(
        "hermitian",
        (m, x) -> m.np().linalg().pinv(x, o -> o.hermitian(true)),
        matrix(2, 1, 9, 0, -1));
  }

  @Test
  void aPseudoInverseHasAGradientAtAConstantRank() {
    check(
        "rank 2",
        (m, in) -> m.np().linalg().pinv(m.np().matmul(in.get(0), in.get(1)), o -> o.rcond(1e-4)),
        any(4, 2),
        any(2, 3));
    checkOne(
        "cut off",
        (m, x) -> m.np().linalg().pinv(x, o -> o.rcond(0.5)),
        matrix(2, 3, 0.2, 0.1, 0.3, 1, -0.4));
  }

  @Test
  void leastSquaresHaveGradients() {
    check("tall", (m, in) -> m.np().linalg().lstsq(in.get(0), in.get(1)).x(), any(5, 2), any(5));
    check("wide", (m, in) -> m.np().linalg().lstsq(in.get(0), in.get(1)).x(), any(2, 4), any(2, 3));
    check(
        "residuals",
        (m, in) -> m.np().linalg().lstsq(in.get(0), in.get(1)).residuals(),
        any(5, 2),
        any(5, 2));
  }

  @Test
  void theGradientOfASingularDeterminantIsTheCofactors() {
    expect("rank 1", matrix(2, 1, 2, 2, 4), (m, x) -> m.np().linalg().det(x), 4, -2, -2, 1);
    expect("one zero", matrix(1, 0), (m, x) -> m.nd().linalg().det(x), 1);
    expect("zeros", matrix(2, 0, 0, 0, 0), (m, x) -> m.np().linalg().det(x), 0, 0, 0, 0);
    NDArray batch = mx.np().reshape(vector(0, 3, 0, 5, 1, 2, 3, 4), Shape.of(2, 2, 2));
    expect("batch", batch, (m, x) -> m.np().linalg().det(x), 5, 0, -3, 0, 4, -3, -2, 1);
    expectRefusal(
        "slogdet", matrix(2, 1, 2, 2, 4), (m, x) -> m.np().linalg().slogdet(x).logabsdet());
  }

  @Test
  void determinantsHaveTheSameGradientInEachPass() {
    for (NDArray a : List.of(regular(3, 3), regular(2, 1, 3, 3))) {
      checkOne("det " + a.shape(), (m, x) -> m.np().linalg().det(x), a);
      checkOne("slogdet " + a.shape(), (m, x) -> m.np().linalg().slogdet(x).logabsdet(), a);
    }
    NDArray batch = mx.np().reshape(vector(INF, 2), Shape.of(2, 1, 1));
    expect("det beside inf", batch, (m, x) -> m.np().linalg().det(x), NAN, 1);
    expect("slogdet beside inf", batch, (m, x) -> m.nd().linalg().slogdet(x).logabsdet(), NAN, 0.5);
  }

  @Test
  void repeatedValuesHaveGradientsAndTheirVectorsAreRefused() {
    expect("svdvals", identity, (m, x) -> m.np().linalg().svdvals(x), 1, 0, 0, 1);
    expect("eigvalsh", identity, (m, x) -> m.np().linalg().eigvalsh(x), 1, 0, 0, 1);
    expect("eigh", identity, (m, x) -> m.np().linalg().eigh(x).eigenvalues(), 1, 0, 0, 1);
    expect(
        "syevd",
        identity,
        (m, x) -> m.invoke("_linalg_syevd", List.of(x), Map.of()).get(1),
        1,
        0,
        0,
        1);
    expectRefusal("svd", identity, (m, x) -> m.np().linalg().svd(x).u());
    expectRefusal(
        "svd",
        matrix(2, 1, 2, 3, 2, 4, 6),
        (m, x) -> m.np().linalg().svd(x, o -> o.fullMatrices(false)).vh());
    expectRefusal("eigh", identity, (m, x) -> m.np().linalg().eigh(x).eigenvectors());
    expectRefusal("syevd", identity, (m, x) -> byName(m, "_linalg_syevd", Map.of(), x));
    expectRefusal("dependent", matrix(2, 1, 2, 2, 4), (m, x) -> m.np().linalg().qr(x).q());
  }

  @Test
  void reducedFactorsOfOblongMatricesHaveGradients() {
    for (NDArray a : List.of(regular(4, 2), regular(2, 4), regular(2, 3, 2), regular(3, 3))) {
      String shape = " of " + a.shape();
      checkOne(
          "u" + shape,
          (m, x) -> m.np().square(m.np().linalg().svd(x, o -> o.fullMatrices(false)).u()),
          a);
      checkOne(
          "vh" + shape,
          (m, x) -> m.np().square(m.np().linalg().svd(x, o -> o.fullMatrices(false)).vh()),
          a);
      checkOne("s" + shape, (m, x) -> m.np().linalg().svd(x).s(), a);
      checkOne("q" + shape, (m, x) -> m.np().linalg().qr(x).q(), a);
      checkOne("r" + shape, (m, x) -> m.np().linalg().qr(x).r(), a);
      for (double order : of(1, 2, -2, INF)) {
        checkOne(
            "norm " + order + shape, (m, x) -> m.np().linalg().matrixNorm(x, o -> o.ord(order)), a);
      }
    }
  }

  @Test
  void vectorsThatCompleteABasisAreRefused() {
    expectRefusal("reduced", any(4, 2), (m, x) -> m.np().linalg().svd(x).u());
    expectRefusal("reduced", any(2, 4), (m, x) -> m.np().linalg().svd(x).vh());
    expectRefusal(
        "reduced",
        any(4, 2),
        (m, x) -> m.np().linalg().qr(x, o -> o.mode(NpLinalgQrOptions.Mode.COMPLETE)).q());
  }

  @Test
  void factorsOfSymmetricMatricesHaveGradients() {
    NDArray a = any(2, 3, 3);
    for (String side : List.of("L", "U")) {
      Map<String, String> read = Map.of("UPLO", side);
      checkOne("eigvalsh " + side, (m, x) -> byName(m, "_npi_eigvalsh", read, x), a);
      checkOne(
          "eigh " + side,
          (m, x) -> m.np().square(m.invoke("_npi_eigh", List.of(x), read).get(1)),
          a);
    }
    for (String operator : List.of("_linalg_potrf", "_npi_cholesky", "_linalg_syevd")) {
      checkOne(operator, (m, x) -> m.np().square(byName(m, operator, Map.of(), positive(m, x))), a);
    }
    checkOne("upper", (m, x) -> m.np().linalg().cholesky(positive(m, x), o -> o.upper(true)), a);
  }

  @Test
  void quantilesHaveGradientsByTheDataAndTheRank() {
    expect("median", vector(5, 1, 3, 9), (m, x) -> m.np().median(x), 0.5, 0, 0.5, 0);
    expect("quantile", vector(5, 1, 3), (m, x) -> m.np().quantile(x, 0.125), 0, 0.75, 0.25);
    expect("rank", vector(0.25), (m, q) -> m.np().quantile(vector(5, 1, 2), q), 2);
    check(
        "both",
        (m, in) -> m.np().quantile(in.get(0), in.get(1), o -> o.axis(0)),
        any(4, 3),
        vector(0.1, 0.8));
  }

  /** Matrices whose singular values are apart, from each other and from zero. */
  private NDArray regular(long... extents) {
    NDArray a = any(extents);
    long rows = a.shape().get(-2);
    long columns = a.shape().get(-1);
    NDArray diagonal = mx.np().eye(rows, o -> o.m(columns));
    return mx.np().add(a, mx.np().multiply(diagonal, mx.np().arange(2, 2 * columns + 1, 2)));
  }

  private static NDArray positive(MX m, NDArray x) {
    return m.np().add(m.np().matmul(x, m.np().swapaxes(x, -1, -2)), m.np().eye(3));
  }
}
