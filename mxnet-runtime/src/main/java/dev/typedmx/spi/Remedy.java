package dev.typedmx.spi;

import dev.typedmx.NDArray;
import java.util.List;

/**
 * Another way to answer those calls of an operator that the library gets wrong. The processor
 * writes subclasses from the {@code substitutes} and {@code gradients} of override files.
 */
public abstract class Remedy extends CallWords {
  /** What is wrong with the calls, and what becomes of them. */
  public enum Kind {
    /** Their results are wrong, so other calls answer them. */
    RESULT,
    /** Their gradients are wrong, so other calls answer those that are recorded. */
    GRADIENT,
    /** Their gradients are wrong, so a backward pass refuses them. */
    NO_GRADIENT
  }

  final Kind kind;

  /**
   * Makes a remedy.
   *
   * @param kind what it is for
   */
  protected Remedy(Kind kind) {
    this.kind = kind;
  }

  /**
   * {@return whether a call is one of those}
   *
   * @param call the call. If it has only parameters, conditions on anything else count as true.
   */
  protected abstract boolean applies(Call call);

  /**
   * {@return the call's results, as new arrays of its scope}
   *
   * @param request the call, without any {@code out}. Its own calls skip this remedy, and those
   *     before it.
   */
  protected abstract List<NDArray> answer(Request request);
}
