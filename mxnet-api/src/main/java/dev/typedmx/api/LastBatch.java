package dev.typedmx.api;

/**
 * What becomes of the items that are left over when the batch size does not divide their number.
 */
public enum LastBatch {
  /** They make a smaller batch. */
  KEEP,
  /** They are left out of this pass. */
  DISCARD,
  /** They start the next pass, unless this one is left early. */
  ROLLOVER
}
