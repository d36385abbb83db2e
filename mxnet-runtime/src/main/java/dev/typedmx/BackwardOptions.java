package dev.typedmx;

import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.grad.BackwardPass;
import java.util.List;
import java.util.function.Consumer;

/** The options of a backward pass. */
public final class BackwardOptions {
  private List<NDArray> headGradients = List.of();
  private boolean retainGraph;

  private BackwardOptions() {}

  static BackwardPass pass(List<NDArray> heads, Consumer<BackwardOptions> options) {
    BackwardOptions chosen = new BackwardOptions();
    options.accept(chosen);
    Door door = Door.get();
    return new BackwardPass(
        door.handles(heads), door.handles(chosen.headGradients), chosen.retainGraph);
  }

  /**
   * Sets the gradients that the pass starts from. By default they are all ones.
   *
   * @param gradients one for each head, with its shape and dtype
   * @return these options
   */
  public BackwardOptions headGradients(NDArray... gradients) {
    headGradients = List.of(gradients);
    return this;
  }

  /**
   * Sets whether the recorded calls are kept for another pass. By default they are freed, and their
   * results are constants from then on.
   *
   * @param retain whether to keep them
   * @return these options
   */
  public BackwardOptions retainGraph(boolean retain) {
    retainGraph = retain;
    return this;
  }
}
