package dev.typedmx.api.programs;

import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.route.Fault;
import dev.typedmx.api.programs.route.Route;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Simplifies a finding's program, for as long as it shows the same fault and effort is left. */
final class Shrinker {
  private static final int EFFORT = 160;
  // A death costs a new JVM.
  private static final int EFFORT_OF_DEATH = 20;

  // A fault may hang on a random draw, on what the heap holds, or on the routes before its own.
  private static final int TRIES_IF_FITFUL = 8;

  private final WorkerProcess process;
  private final Set<Program> tried = new HashSet<>();
  private Finding best;
  private List<Input> standIns = List.of();
  private int effort;
  private int tries = 1;

  Shrinker(WorkerProcess process, Finding finding) {
    this.process = process;
    best = finding;
  }

  /** With as few calls as will do. */
  Finding shortened() throws IOException, InterruptedException {
    if (best.fault().kind() == Fault.Kind.HANG) {
      return best;
    } else if (best.fault().isFatal()) {
      // On copies, and without its last call, the program most likely lives to give its values.
      List<Step> steps = best.program().steps();
      Program shorter =
          best.fault().route() == Route.COPIED
              ? best.program().withSteps(steps.subList(0, steps.size() - 1))
              : best.program();
      standIns = process.send(new Request(0, shorter, List.of(), false)).results();
    }
    if (!showsFault(best.program())) {
      tries = TRIES_IF_FITFUL;
      tried.clear();
      if (!showsFault(best.program())) {
        return new Finding(best.index(), best.program(), best.fault(), false);
      }
    }
    reduce(program -> Edits.shorter(program, standIns));
    return best;
  }

  /** After that, with plainer options, shapes and values. */
  Finding simplified() throws IOException, InterruptedException {
    reduce(Edits::plainer);
    reduce(program -> Edits.shorter(program, standIns));
    return best;
  }

  private void reduce(Function<Program, List<Program>> edits)
      throws IOException, InterruptedException {
    effort = 0;
    // Going on from the place of a success spares the edits that have just failed.
    int next = 0;
    boolean gained = false;
    while (effort < EFFORT && best.fault().kind() != Fault.Kind.HANG) {
      List<Program> forms = edits.apply(best.program());
      if (next < forms.size()) {
        boolean shows = showsFault(forms.get(next));
        gained |= shows;
        next += shows ? 0 : 1;
      } else if (gained) {
        next = 0;
        gained = false;
      } else {
        return;
      }
    }
  }

  private boolean showsFault(Program form) throws IOException, InterruptedException {
    if (!tried.add(form)) {
      return false;
    }
    Reply reply = process.send(Request.of(form, best.fault().route()));
    for (int i = 1; i < tries && reply.fault() == null; i++) {
      reply =
          process.send(
              new Request(
                  0, form, List.copyOf(EnumSet.range(Route.COPIED, best.fault().route())), false));
    }
    Fault fault = reply.fault();
    effort += fault != null && fault.isFatal() ? EFFORT_OF_DEATH : 1;
    if (fault == null || !fault.isLike(best.fault())) {
      return false;
    }
    standIns = fault.isFatal() ? standIns : reply.results();
    best = new Finding(best.index(), form, fault, true);
    return true;
  }
}
