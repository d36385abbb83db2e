package dev.typedmx.spi;

/**
 * A fact about an operator's kernel that decides how it is called. A <em>blocked</em> array is one
 * that oneDNN has left in a layout of its own, in place of row-major order.
 */
public enum Trait {
  /** Its first result may be blocked. */
  BLOCKS_RESULT,
  /** Its first result may be blocked if an input has, or gains, an axis of extent 1. */
  PERMUTES_RESULT,
  /** Outside training, it may leave its second input blocked. */
  BLOCKS_WEIGHT,
  /** In a graph, it changes the shapes that other nodes infer for its inputs. */
  SPOILS_SHAPES,
  /** It is right for blocked feature maps of four axes, and its result may then be blocked too. */
  TAKES_BLOCKED,
  /** Its backward kernel is right for blocked feature maps too, and may give a blocked gradient. */
  STACKS,
  /**
   * In one call of an operator that {@link #STACKS}: the first input comes from another such, and
   * has no other use. So it can stay blocked while it is recorded.
   */
  STACKED,
  /** Training mode does not change its results, but a backward pass needs it to have run so. */
  RECORDS_IN_TRAINING,
  /** It is kept out of training mode, other than for {@link #RECORDS_IN_TRAINING}. */
  IGNORES_TRAINING,
  /**
   * Its gradient is right only in the mode that it ran in, and it writes inputs only in training.
   */
  READS_MODE,
  /** Its results have no slope, so a backward pass stops at them. */
  FLAT,
  /** The gradient of its gradient is wrong, so a backward pass refuses that. */
  FIRST_ORDER
}
