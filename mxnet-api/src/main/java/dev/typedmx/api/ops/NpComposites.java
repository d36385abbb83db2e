package dev.typedmx.api.ops;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.numpy.Choices;
import dev.typedmx.internal.api.numpy.Closeness;
import dev.typedmx.internal.api.numpy.Comparisons;
import dev.typedmx.internal.api.numpy.Gathering;
import dev.typedmx.internal.api.numpy.Grids;
import java.util.List;
import java.util.function.Consumer;

/** The functions of {@code np()} that no one operator stands for. */
abstract class NpComposites {
  private final Scope owner;

  NpComposites(Scope owner) {
    this.owner = owner;
  }

  /**
   * Tells where {@code a} is within {@code atol + rtol * abs(b)} of {@code b}. An infinity is close
   * only to itself.
   *
   * @param a the values to judge
   * @param b the values expected, which are broadcast against {@code a}
   * @return a new bool array
   */
  public NDArray isclose(NDArray a, NDArray b) {
    return isclose(a, b, o -> {});
  }

  /**
   * Tells where {@code a} is within {@code atol + rtol * abs(b)} of {@code b}. An infinity is close
   * only to itself.
   *
   * @param a the values to judge
   * @param b the values expected, which are broadcast against {@code a}
   * @param options sets the options
   * @return a new bool array
   */
  public NDArray isclose(NDArray a, NDArray b, Consumer<NpClosenessOptions> options) {
    return closeness(options).each(owner, a, b);
  }

  /**
   * {@return whether {@link Np#isclose isclose} holds everywhere} It waits for the values.
   *
   * @param a the values to judge
   * @param b the values expected, which are broadcast against {@code a}
   */
  public boolean allclose(NDArray a, NDArray b) {
    return allclose(a, b, o -> {});
  }

  /**
   * {@return whether {@link Np#isclose isclose} holds everywhere} It waits for the values.
   *
   * @param a the values to judge
   * @param b the values expected, which are broadcast against {@code a}
   * @param options sets the options
   */
  public boolean allclose(NDArray a, NDArray b, Consumer<NpClosenessOptions> options) {
    return closeness(options).all(owner, a, b);
  }

  /**
   * {@return whether two arrays have one shape and equal elements} Their dtypes may differ, and NaN
   * equals nothing. It waits for the values.
   *
   * @param a1 one array
   * @param a2 the other
   */
  public boolean arrayEqual(NDArray a1, NDArray a2) {
    return Comparisons.arrayEqual(owner, a1, a2);
  }

  /**
   * {@return whether two arrays have memory in common} No function here returns a view, so only an
   * array and its read-only form, or itself, do.
   *
   * @param a one array
   * @param b the other
   */
  public boolean sharesMemory(NDArray a, NDArray b) {
    return Comparisons.sharesMemory(owner, a, b);
  }

  /**
   * {@return the same as {@link Np#sharesMemory sharesMemory}}
   *
   * @param a one array
   * @param b the other
   */
  public boolean mayShareMemory(NDArray a, NDArray b) {
    return sharesMemory(a, b);
  }

  /**
   * Limits each element to a range of its own, leaving NaN as it is.
   *
   * @param a the numbers to limit
   * @param aMin the least values, which are broadcast against {@code a}
   * @param aMax the greatest values, which win where the bounds cross
   * @return a new array
   */
  public NDArray clip(NDArray a, NDArray aMin, NDArray aMax) {
    return Choices.clip(owner, a, aMin, aMax);
  }

  /**
   * Fills a shape of any size with the elements of an array, starting again when they run out.
   *
   * @param a the elements, taken in row-major order; if there are none, zeros are used
   * @param newShape the shape of the result
   * @return a new array
   */
  public NDArray resize(NDArray a, Shape newShape) {
    return Gathering.resize(owner, a, newShape);
  }

  /**
   * Stretches arrays to the shape that they broadcast to.
   *
   * @param arrays the arrays
   * @return a new array for each
   */
  public List<NDArray> broadcastArrays(List<NDArray> arrays) {
    return Grids.broadcastArrays(owner, arrays);
  }

  /**
   * Gives the coordinates of every point of the grid that some vectors span.
   *
   * @param xi the positions along each axis
   * @return a new array for each vector
   */
  public List<NDArray> meshgrid(List<NDArray> xi) {
    return meshgrid(xi, o -> {});
  }

  /**
   * Gives the coordinates of every point of the grid that some vectors span.
   *
   * @param xi the positions along each axis
   * @param options sets the options
   * @return a new array for each vector
   */
  public List<NDArray> meshgrid(List<NDArray> xi, Consumer<NpMeshgridOptions> options) {
    NpMeshgridOptions chosen = new NpMeshgridOptions();
    options.accept(chosen);
    return Grids.meshgrid(
        owner, xi, chosen.indexing == NpMeshgridOptions.Indexing.XY, chosen.sparse);
  }

  private static Closeness closeness(Consumer<NpClosenessOptions> options) {
    NpClosenessOptions chosen = new NpClosenessOptions();
    options.accept(chosen);
    return new Closeness(chosen.rtol, chosen.atol, chosen.equalNan);
  }
}
