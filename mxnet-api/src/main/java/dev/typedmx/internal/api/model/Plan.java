package dev.typedmx.internal.api.model;

import dev.typedmx.internal.graph.CachedOp;
import org.jspecify.annotations.Nullable;

/** What a runner knows of one layout of inputs, and the form that it has compiled for that. */
final class Plan {
  final CompiledForms forms;
  final boolean large;
  @Nullable CachedOp op;
  boolean fused;
  boolean unfusable;
  boolean generalOnly;
  boolean interpreted;
  int trialsLeft;
  // Whether a lower precision has agreed with float32, and how often it has not.
  boolean proven;
  int doubts;
  long generalRuns;
  long lastRun;
  // Whether it counts by its bytes, which are NaN until that is asked.
  boolean further;
  double bytes = Double.NaN;

  Plan(CompiledForms forms, boolean large) {
    this.forms = forms;
    this.large = large;
  }

  void drop() {
    if (op != null) {
      op.close();
    }
    op = null;
    fused = false;
    trialsLeft = 0;
    generalRuns = 0;
  }
}
