package dev.typedmx.api.ops;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.linalg.Matrices;
import dev.typedmx.internal.api.numpy.Products;
import java.util.function.Consumer;

/** The products and rearrangements of {@link NpLinalg}, which are built on those of {@link Np}. */
abstract class LinalgProducts extends LinalgSpectra {
  LinalgProducts(Scope scope) {
    super(scope);
  }

  /**
   * {@return a copy of each matrix with its rows and columns exchanged}
   *
   * @param a matrices of any shape
   */
  public NDArray matrixTranspose(NDArray a) {
    return matrixTranspose(a, o -> {});
  }

  /**
   * {@return a copy of each matrix with its rows and columns exchanged}
   *
   * @param a matrices of any shape
   * @param options sets where to write
   */
  public NDArray matrixTranspose(NDArray a, Consumer<OutOptions> options) {
    return Np.on(owner).swapaxes(Matrices.of("matrixTranspose", a).array(), -1, -2, options);
  }

  /**
   * {@return a copy of a diagonal of each matrix} Unlike {@code np().diagonal}, it works on the
   * last two axes.
   *
   * @param a matrices of any shape
   */
  public NDArray diagonal(NDArray a) {
    return diagonal(a, o -> {});
  }

  /**
   * {@return a copy of a diagonal of each matrix} Unlike {@code np().diagonal}, it works on the
   * last two axes.
   *
   * @param a matrices of any shape
   * @param options sets which diagonal, or where to write
   */
  public NDArray diagonal(NDArray a, Consumer<NpLinalgOffsetOptions> options) {
    NpLinalgOffsetOptions chosen = new NpLinalgOffsetOptions();
    options.accept(chosen);
    return compute(
        chosen.out,
        chain ->
            chain.own(Np.on(owner).diagonal(a, o -> o.offset(chosen.offset).axis1(-2).axis2(-1))));
  }

  /**
   * {@return the sum along a diagonal of each matrix} Unlike {@code np().trace}, it works on the
   * last two axes.
   *
   * @param a matrices of any shape
   */
  public NDArray trace(NDArray a) {
    return trace(a, o -> {});
  }

  /**
   * {@return the sum along a diagonal of each matrix} Unlike {@code np().trace}, it works on the
   * last two axes.
   *
   * @param a matrices of any shape
   * @param options sets which diagonal, or where to write
   */
  public NDArray trace(NDArray a, Consumer<NpLinalgOffsetOptions> options) {
    NpLinalgOffsetOptions chosen = new NpLinalgOffsetOptions();
    options.accept(chosen);
    return compute(
        chosen.out,
        chain ->
            chain.own(Np.on(owner).trace(a, o -> o.offset(chosen.offset).axis1(-2).axis2(-1))));
  }

  /**
   * {@return the cross product of each pair of vectors}
   *
   * @param a vectors of length 3
   * @param b vectors of length 3; the other axes broadcast
   */
  public NDArray cross(NDArray a, NDArray b) {
    return cross(a, b, o -> {});
  }

  /**
   * {@return the cross product of each pair of vectors}
   *
   * @param a vectors of length 3
   * @param b vectors of length 3; the other axes broadcast
   * @param options sets the axis of the vectors, or where to write
   */
  public NDArray cross(NDArray a, NDArray b, Consumer<NpLinalgAxisOptions> options) {
    NpLinalgAxisOptions chosen = new NpLinalgAxisOptions();
    options.accept(chosen);
    return compute(chosen.out, chain -> chain.own(Products.cross(owner, a, b, chosen.axis)));
  }

  /**
   * {@return the dot product of each pair of vectors} This is NumPy 2's meaning; Python's {@code
   * mx.np} flattens both arrays.
   *
   * @param a vectors
   * @param b vectors of the same length; the other axes broadcast
   */
  public NDArray vecdot(NDArray a, NDArray b) {
    return vecdot(a, b, o -> {});
  }

  /**
   * {@return the dot product of each pair of vectors} This is NumPy 2's meaning; Python's {@code
   * mx.np} flattens both arrays.
   *
   * @param a vectors
   * @param b vectors of the same length; the other axes broadcast
   * @param options sets the axis of the vectors, or where to write
   */
  public NDArray vecdot(NDArray a, NDArray b, Consumer<NpLinalgAxisOptions> options) {
    NpLinalgAxisOptions chosen = new NpLinalgAxisOptions();
    options.accept(chosen);
    return compute(chosen.out, chain -> vecdot(chain, a, b, chosen.axis));
  }

  private NDArray vecdot(OperatorChain chain, NDArray a, NDArray b, int axis) {
    Np np = Np.on(owner);
    NDArray left = chain.own(np.moveaxis(a, axis, -1));
    NDArray right = chain.own(np.moveaxis(b, axis, -1));
    if (left.shape().get(-1) != right.shape().get(-1)) {
      throw new IllegalArgumentException(
          "vecdot needs vectors of one length on axis %s, but got shapes %s and %s"
              .formatted(axis, a.shape(), b.shape()));
    }
    NDArray products = chain.own(np.multiply(left, right));
    return chain.cast(chain.own(np.sum(products, o -> o.axis(-1))), products.dtype());
  }

  /**
   * {@return the matrix of all products of an element of one vector and an element of another}
   *
   * @param a a vector; any other array is flattened
   * @param b another
   */
  public NDArray outer(NDArray a, NDArray b) {
    return outer(a, b, o -> {});
  }

  /**
   * {@return the matrix of all products of an element of one vector and an element of another}
   *
   * @param a a vector; any other array is flattened
   * @param b another
   * @param options sets where to write
   */
  public NDArray outer(NDArray a, NDArray b, Consumer<OutOptions> options) {
    return Np.on(owner).outer(a, b, options);
  }

  /**
   * {@return the sums of products over the last two axes of one array and the first two of another}
   *
   * @param a the left factor
   * @param b the right factor
   */
  public NDArray tensordot(NDArray a, NDArray b) {
    return tensordot(a, b, o -> {});
  }

  /**
   * {@return the sums of products over the last two axes of one array and the first two of another}
   *
   * @param a the left factor
   * @param b the right factor
   * @param options sets where to write
   */
  public NDArray tensordot(NDArray a, NDArray b, Consumer<OutOptions> options) {
    return Np.on(owner).tensordot(a, b, options);
  }

  /**
   * {@return the sums of products over the last axes of one array and as many first axes of
   * another}
   *
   * @param a the left factor
   * @param b the right factor
   * @param axes how many axes
   */
  public NDArray tensordot(NDArray a, NDArray b, int axes) {
    return tensordot(a, b, axes, o -> {});
  }

  /**
   * {@return the sums of products over the last axes of one array and as many first axes of
   * another}
   *
   * @param a the left factor
   * @param b the right factor
   * @param axes how many axes
   * @param options sets where to write
   */
  public NDArray tensordot(NDArray a, NDArray b, int axes, Consumer<OutOptions> options) {
    return Np.on(owner).tensordot(a, b, axes, options);
  }

  /**
   * {@return the sums of products over chosen pairs of axes}
   *
   * @param a the left factor
   * @param b the right factor
   * @param axesA the axes of a to sum over
   * @param axesB the axis of b that goes with each
   */
  public NDArray tensordot(NDArray a, NDArray b, long[] axesA, long[] axesB) {
    return tensordot(a, b, axesA, axesB, o -> {});
  }

  /**
   * {@return the sums of products over chosen pairs of axes}
   *
   * @param a the left factor
   * @param b the right factor
   * @param axesA the axes of a to sum over
   * @param axesB the axis of b that goes with each
   * @param options sets where to write
   */
  public NDArray tensordot(
      NDArray a, NDArray b, long[] axesA, long[] axesB, Consumer<OutOptions> options) {
    return Np.on(owner).tensordot(a, b, axesA, axesB, options);
  }
}
