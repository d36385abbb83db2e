package dev.typedmx.api.ops;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.linalg.SquareSystems;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Operator;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The methods of {@link NpLinalg} for square matrices, and what its other methods share. */
abstract class LinalgSystems {
  final Scope owner;

  LinalgSystems(Scope scope) {
    owner = scope;
  }

  final NDArray compute(@Nullable NDArray out, Function<OperatorChain, NDArray> steps) {
    try (OperatorChain chain = new OperatorChain(owner)) {
      return chain.keep(steps.apply(chain), out);
    }
  }

  /** Moves a new result to where the shared options say, which they can tell only to a call. */
  final NDArray copy(NDArray result, Consumer<OutOptions> options) {
    try (result) {
      Call call = Call.of(owner, Operator.named("_npi_copy"));
      call.input(0, "result", result);
      options.accept(new OutOptions(call));
      return call.one();
    }
  }

  /**
   * {@return the determinant of each matrix} For a large matrix it may overflow, where {@link
   * #slogdet} does not.
   *
   * @param a square matrices
   */
  public NDArray det(NDArray a) {
    return compute(null, chain -> SquareSystems.det(chain, a));
  }

  /**
   * {@return the determinant of each matrix} For a large matrix it may overflow, where {@link
   * #slogdet} does not.
   *
   * @param a square matrices
   * @param options sets where to write
   */
  public NDArray det(NDArray a, Consumer<OutOptions> options) {
    return copy(det(a), options);
  }

  /**
   * {@return the sign of each determinant, and the logarithm of its magnitude}
   *
   * @param a square matrices
   */
  public Slogdet slogdet(NDArray a) {
    try (OperatorChain chain = new OperatorChain(owner)) {
      Slogdet parts = SquareSystems.slogdet(chain, a);
      return new Slogdet(chain.keep(parts.sign()), chain.keep(parts.logabsdet()));
    }
  }

  /**
   * {@return the inverse of each matrix}
   *
   * @param a square matrices that are not singular
   */
  public NDArray inv(NDArray a) {
    return compute(null, chain -> SquareSystems.inv(chain, a));
  }

  /**
   * {@return the inverse of each matrix}
   *
   * @param a square matrices that are not singular
   * @param options sets where to write
   */
  public NDArray inv(NDArray a, Consumer<OutOptions> options) {
    return copy(inv(a), options);
  }

  /**
   * {@return the triangular factor that, with its transpose, multiplies out to each matrix}
   *
   * @param a symmetric positive definite matrices, of which one triangle is read
   */
  public NDArray cholesky(NDArray a) {
    return cholesky(a, o -> {});
  }

  /**
   * {@return the triangular factor that, with its transpose, multiplies out to each matrix}
   *
   * @param a symmetric positive definite matrices, of which one triangle is read
   * @param options sets which triangle, or where to write
   */
  public NDArray cholesky(NDArray a, Consumer<NpLinalgCholeskyOptions> options) {
    NpLinalgCholeskyOptions chosen = new NpLinalgCholeskyOptions();
    options.accept(chosen);
    return compute(chosen.out, chain -> SquareSystems.cholesky(chain, a, chosen.upper));
  }

  /**
   * {@return the x for which the matrix product of a and x is b} As in NumPy 2, b is a vector only
   * if it has one axis.
   *
   * @param a M by M matrices that are not singular
   * @param b one vector of length M, or M by K matrices; the batch axes broadcast
   */
  public NDArray solve(NDArray a, NDArray b) {
    return compute(null, chain -> SquareSystems.solve(chain, a, b));
  }

  /**
   * {@return the x for which the matrix product of a and x is b} As in NumPy 2, b is a vector only
   * if it has one axis.
   *
   * @param a M by M matrices that are not singular
   * @param b one vector of length M, or M by K matrices; the batch axes broadcast
   * @param options sets where to write
   */
  public NDArray solve(NDArray a, NDArray b, Consumer<OutOptions> options) {
    return copy(solve(a, b), options);
  }

  /**
   * {@return the inverse of an array under {@code tensordot}} The two groups of axes change places.
   *
   * @param a an array whose first axes hold as many cells as the rest
   */
  public NDArray tensorinv(NDArray a) {
    return tensorinv(a, o -> {});
  }

  /**
   * {@return the inverse of an array under {@code tensordot}} The two groups of axes change places.
   *
   * @param a an array whose first axes hold as many cells as the rest
   * @param options sets how many axes make up the rows, or where to write
   */
  public NDArray tensorinv(NDArray a, Consumer<NpLinalgTensorinvOptions> options) {
    NpLinalgTensorinvOptions chosen = new NpLinalgTensorinvOptions();
    options.accept(chosen);
    return compute(chosen.out, chain -> SquareSystems.tensorinv(chain, a, chosen.ind));
  }

  /**
   * {@return the x for which contracting the last axes of a with x gives b}
   *
   * @param a the coefficients, with the axes of b and then those of x
   * @param b the right-hand side, with as many elements as x
   */
  public NDArray tensorsolve(NDArray a, NDArray b) {
    return tensorsolve(a, b, o -> {});
  }

  /**
   * {@return the x for which contracting the last axes of a with x gives b}
   *
   * @param a the coefficients, with the axes of b and then those of x
   * @param b the right-hand side, with as many elements as x
   * @param options sets axes to move first, or where to write
   */
  public NDArray tensorsolve(NDArray a, NDArray b, Consumer<NpLinalgTensorsolveOptions> options) {
    NpLinalgTensorsolveOptions chosen = new NpLinalgTensorsolveOptions();
    options.accept(chosen);
    return compute(chosen.out, chain -> SquareSystems.tensorsolve(chain, a, b, chosen.axes));
  }
}
