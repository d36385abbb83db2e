package dev.typedmx.dumper;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What probing has found out about one operator so far. */
record Findings(
    @Nullable List<Spec.Argument> parameters,
    Spec.@Nullable Probe probe,
    @Nullable String failure) {
  static final Findings NONE = new Findings(null, null, null);

  boolean isFinal() {
    return probe != null || failure != null;
  }

  Findings settled(Spec.Probe result) {
    return new Findings(parameters, result, null);
  }

  Findings failed(String reason) {
    return new Findings(parameters, null, reason);
  }
}
