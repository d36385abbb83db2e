package dev.typedmx.api.sweep;

/** A way in which a model holds an operator and is called. */
enum GraphForm {
  /** Loaded, and asked by {@code predict} once it is warm. */
  PREDICT,
  /** Asked by {@code forward}. */
  FORWARD,
  /** Asked by {@code forward} in a recording scope, and then back from its outputs. */
  RECORDED,
  /** Written to an object stream and read back. */
  SERIALIZED,
  /** Beside a convolution and its ReLU, so that the warm plan is a fused one. */
  FUSED,
  /** In a branch of a condition. */
  BRANCH,
  /** In the body of a loop. */
  LOOP,
  /** In a subgraph, as Python's partitioning leaves one. */
  SUBGRAPH,
  /** Traced from Java calls. 2.0 only. */
  TRACED
}
