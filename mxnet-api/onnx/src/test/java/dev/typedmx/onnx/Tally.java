package dev.typedmx.onnx;

import java.util.ArrayList;
import java.util.List;

/** What became of some models. */
final class Tally {
  final Count fixed = new Count();
  final Count free = new Count();
  final List<String> wrong = new ArrayList<>();

  /** Exports of one kind. */
  static final class Count {
    final List<String> refusals = new ArrayList<>();
    int exported;

    void refused(String name, String message) {
      refusals.add(name + ": " + message.replace("\n", ""));
    }

    double share() {
      return (double) exported / (exported + refusals.size());
    }

    @Override
    public String toString() {
      return "%s of %s export (%.1f%%)"
          .formatted(exported, exported + refusals.size(), 100 * share());
    }
  }

  @Override
  public String toString() {
    return "With fixed shapes %s; with a free axis %s; %s are wrong"
        .formatted(fixed, free, wrong.size());
  }
}
