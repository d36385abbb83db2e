package dev.typedmx.api;

/**
 * Batches of indices into a dataset. Each iterator is a new pass from the start, however far the
 * one before it went. On MXNet 2.0, {@code mx.samplers()} makes the usual ones.
 */
public interface Sampler extends Iterable<long[]> {
  /** {@return the number of batches in the next pass} */
  long size();
}
