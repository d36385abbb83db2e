package dev.typedmx.api.ops;

import java.util.Objects;

/**
 * The options of {@link Np#meshgrid np().meshgrid}.
 *
 * <p>An instance is good only inside the lambda that receives it.
 */
public final class NpMeshgridOptions {
  /** Which axis of the grid each vector runs along. */
  public enum Indexing {
    /** As in a plot: the first vector runs along axis 1, and the second along axis 0. */
    XY,
    /** As in a matrix: each vector runs along the axis of its own number. */
    IJ
  }

  Indexing indexing = Indexing.XY;
  boolean sparse;

  NpMeshgridOptions() {}

  /**
   * Sets the order of the first two axes. Default: {@code XY}.
   *
   * @param indexing which axis each vector runs along
   * @return these options
   */
  public NpMeshgridOptions indexing(Indexing indexing) {
    this.indexing = Objects.requireNonNull(indexing, "indexing");
    return this;
  }

  /**
   * Sets whether to leave the stretching to broadcasting. Default: {@code false}.
   *
   * @param sparse whether each result has extent 1 on all axes but its own
   * @return these options
   */
  public NpMeshgridOptions sparse(boolean sparse) {
    this.sparse = sparse;
    return this;
  }
}
