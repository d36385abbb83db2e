package dev.typedmx.api.sweep;

import dev.typedmx.api.sweep.Outcome.Kind;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs calls by one route, replaces the child that one kills, and finds out which call it was. */
final class WorkerProcess implements AutoCloseable {
  // What a stray write hits depends on the heap, so it may take some tries to show.
  private static final int TRIES = 3;
  private static final int CALLS_KEPT = 100;

  private final Route route;
  private final Options options;
  private final Tally tally;
  private final Deque<Trial> recent = new ArrayDeque<>();
  private @Nullable Child child;

  WorkerProcess(Route route, Options options, Tally tally) {
    this.route = route;
    this.options = options;
    this.tally = tally;
  }

  /** Makes the call, and tells whether it is a finding. */
  boolean run(Trial trial) throws IOException, InterruptedException {
    boolean fresh = child == null;
    Outcome outcome = send(trial, 1);
    if (outcome.isFatal() && !fresh) {
      Outcome first = outcome;
      // A call that is merely slow can pass the cap once and not twice.
      outcome = send(trial, first.kind() == Kind.DIED ? TRIES : 1);
      if (!outcome.isFatal() && first.kind() == Kind.DIED && !blameEarlierCall()) {
        String after = recent.stream().limit(3).map(Trial::op).toList().toString();
        Outcome unexplained =
            new Outcome(Kind.DIED, first.signal(), first.detail() + " after " + after);
        tally.add(new Finding(trial, route, unexplained, false));
      }
    }
    tally.count(route, outcome.kind());
    if (child != null && !outcome.isFatal()) {
      child.seen().forEach(tally.proof()::add);
    }
    boolean found = outcome.isFatal() || outcome.kind() == Kind.FAULTED;
    if (found) {
      tally.add(new Finding(trial, route, outcome, true));
    } else {
      recent.addFirst(trial);
      if (recent.size() > CALLS_KEPT) {
        recent.removeLast();
      }
    }
    return found;
  }

  @Override
  public void close() {
    if (child != null) {
      child.close();
    }
    child = null;
  }

  private Outcome send(Trial trial, int times) throws IOException, InterruptedException {
    if (child == null) {
      child = new Child(route, options);
    }
    Outcome outcome = child.run(trial);
    for (int i = 1; i < times && !outcome.isFatal(); i++) {
      outcome = child.run(trial);
    }
    if (outcome.isFatal()) {
      close();
    }
    return outcome;
  }

  /** Repeats the latest calls, newest first, and reports the first of them that then dies. */
  private boolean blameEarlierCall() throws IOException, InterruptedException {
    for (Trial earlier : List.copyOf(recent)) {
      Outcome death = send(earlier, TRIES);
      if (death.isFatal()) {
        recent.remove(earlier);
        Outcome again = send(earlier, TRIES);
        tally.add(new Finding(earlier, route, again.isFatal() ? again : death, again.isFatal()));
        return again.isFatal();
      }
    }
    return false;
  }
}
