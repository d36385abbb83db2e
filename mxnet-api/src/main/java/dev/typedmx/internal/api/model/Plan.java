package dev.typedmx.internal.api.model;

import dev.typedmx.internal.graph.CachedOp;
import org.jspecify.annotations.Nullable;

/** What a runner knows of one layout of inputs, and the form that it has compiled for that. */
final class Plan {
  private static final int LONGEST_REST = 255;

  final CompiledForms forms;
  final boolean large;
  @Nullable CachedOp op;
  boolean fused;
  boolean unfusable;
  boolean generalOnly;
  boolean interpreted;
  int trialsLeft;
  // Whether a lower precision has agreed with float32.
  boolean proven;
  long generalRuns;
  long lastRun;
  // Whether it counts by its bytes, which are NaN until that is asked.
  boolean further;
  double bytes = Double.NaN;
  // In runs.
  private int rest;
  private int restLeft;

  Plan(CompiledForms forms, boolean large) {
    this.forms = forms;
    this.large = large;
  }

  /** Rests a lower precision for ever longer, but not for good: the request may have been odd. */
  void doubt() {
    restLeft = rest;
    rest = Math.min(2 * rest + 1, LONGEST_REST);
  }

  /** Whether this run is one of those. */
  boolean rests() {
    boolean resting = restLeft > 0;
    restLeft -= resting ? 1 : 0;
    return resting;
  }

  void drop() {
    if (op != null) {
      op.close();
    }
    op = null;
    fused = false;
    proven = false;
    trialsLeft = 0;
    generalRuns = 0;
  }
}
