package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Step;
import java.util.Set;

/** What float32's rounding can do to a call's result. */
enum Rounding {
  /** It moves or selects values, and adds no error. */
  EXACT(
      """
      copy identity positive negative abs absolute fabs relu maximum minimum fmax fmin clip where
      broadcastMaximum broadcastMinimum max min amax amin sort topkValues reshape reshapeLike ravel
      flatten batchFlatten squeeze expandDims transpose permuteDims swapaxes moveaxis rollaxis flip
      fliplr flipud reverse roll rot90 tile repeat broadcastTo broadcastLike broadcastAxis concat
      concatenate stack vstack hstack dstack columnStack append split arraySplit sliceChannel splitV2
      hsplit vsplit get slice sliceAxis sliceLike take pick batchTake gatherNd embedding diag diagonal
      tril triu pad delete insert depthToSpace spaceToDepth sequenceMask sequenceLast sequenceReverse
      castStorage crop flipLeftRight flipTopBottom nanToNum zerosLike onesLike fullLike stopGradient
      """),
  /** It adds no error, but a small one in an operand can change its result altogether. */
  JUMPS(
      """
      floor ceil rint round around trunc fix sign equal notEqual greater greaterEqual less lessEqual
      lesser lesserEqual broadcastEqual broadcastNotEqual broadcastGreater broadcastGreaterEqual
      broadcastLesser broadcastLesserEqual logicalNot logicalAnd logicalOr logicalXor argmax argmin
      broadcastLogicalAnd broadcastLogicalOr broadcastLogicalXor argmaxChannel unique all any
      """),
  /** It jumps, and leaves ties in no set order. */
  RANKS("argsort topk topkMask topkBoth"),
  ROUNDS("");

  // Never changed, and private.
  @SuppressWarnings("ImmutableEnumChecker")
  private final Set<String> names;

  Rounding(String names) {
    this.names = Set.of(names.strip().split("\\s+", -1));
  }

  static Rounding of(Step step) {
    for (Rounding rounding : values()) {
      if (rounding.names.contains(step.name())) {
        return rounding;
      }
    }
    return ROUNDS;
  }
}
