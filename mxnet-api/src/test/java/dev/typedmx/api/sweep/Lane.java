package dev.typedmx.api.sweep;

import dev.typedmx.api.sweep.Outcome.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs calls by one route, replaces the child that one kills, and finds out which call it was. */
final class Lane implements AutoCloseable {
  // Bounds the search for a call whose damage shows later.
  private static final int CALLS_PER_CHILD = 4000;

  private final Route route;
  private final Options options;
  private final Tally tally;
  private List<Trial> history = new ArrayList<>();
  private @Nullable Child child;

  Lane(Route route, Options options, Tally tally) {
    this.route = route;
    this.options = options;
    this.tally = tally;
  }

  /** Makes the call, and tells whether it is a finding. */
  boolean run(Trial trial) throws IOException, InterruptedException {
    if (history.size() >= CALLS_PER_CHILD) {
      close();
    }
    List<Trial> sent = history;
    Outcome outcome = send(trial);
    if (outcome.isFatal() && sent.size() > 1) {
      Outcome first = outcome;
      outcome = send(trial);
      // A call that is merely slow can pass the cap once and not twice.
      if (!outcome.isFatal() && first.kind() == Kind.DIED) {
        blameEarlierCall(sent, first);
      }
    }
    tally.count(route, outcome.kind());
    boolean found = outcome.isFatal() || outcome.kind() == Kind.FAULTED;
    if (found) {
      tally.add(new Finding(trial, route, outcome, true));
    }
    return found;
  }

  @Override
  public void close() {
    if (child != null) {
      child.close();
    }
    child = null;
    history = new ArrayList<>();
  }

  private Outcome send(Trial trial) throws IOException, InterruptedException {
    if (child == null) {
      child = new Child(route, options);
    }
    history.add(trial);
    Outcome outcome = child.run(trial);
    if (outcome.isFatal()) {
      close();
    }
    return outcome;
  }

  /** Looks for the shortest run of calls up to the victim that dies; its first did the damage. */
  private void blameEarlierCall(List<Trial> calls, Outcome death)
      throws IOException, InterruptedException {
    Trial victim = calls.get(calls.size() - 1);
    int survives = calls.size() - 1;
    int dies = -1;
    for (int step = 1; dies < 0 && survives > 0; step *= 8) {
      int from = Math.max(0, survives - step);
      if (diesFrom(calls, from)) {
        dies = from;
      } else {
        survives = from;
      }
    }
    while (dies >= 0 && survives - dies > 1) {
      int from = (dies + survives) / 2;
      if (diesFrom(calls, from)) {
        dies = from;
      } else {
        survives = from;
      }
    }
    if (dies >= 0) {
      String detail = "a later call of " + victim.op() + " died: " + death.detail();
      tally.add(
          new Finding(
              calls.get(dies), route, new Outcome(Kind.DIED, death.signal(), detail), false));
    }
    tally.add(new Finding(victim, route, death, false));
  }

  private boolean diesFrom(List<Trial> calls, int from) throws IOException, InterruptedException {
    try (Child fresh = new Child(route, options)) {
      for (Trial call : calls.subList(from, calls.size())) {
        if (fresh.run(call).isFatal()) {
          return true;
        }
      }
      return false;
    }
  }
}
