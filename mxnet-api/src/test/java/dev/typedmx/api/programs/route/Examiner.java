package dev.typedmx.api.programs.route;

import dev.typedmx.MXNetException;
import dev.typedmx.api.MX;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import dev.typedmx.api.programs.oracle.NumpyOracle;
import dev.typedmx.api.programs.oracle.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Takes programs along routes, in this process. */
public final class Examiner {
  // The library's own word for an operator that has no gradient.
  private static final Pattern NO_GRADIENT = Pattern.compile("non-differentiable");

  private final Caller caller;
  private final Optional<NumpyOracle> numpy;
  private final Path folder;
  private final Consumer<Route> onStart;

  /**
   * Makes an examiner.
   *
   * @param folder takes the files of models
   * @param onStart hears of each route before it is taken
   */
  public Examiner(
      Caller caller, Optional<NumpyOracle> numpy, Path folder, Consumer<Route> onStart) {
    this.caller = caller;
    this.numpy = numpy;
    this.folder = folder;
    this.onStart = onStart;
  }

  /**
   * The first fault on any of the routes.
   *
   * @param copied gets the program's values on copies, where it does not have them yet
   */
  public Optional<Fault> examine(
      MX mx, Program program, Map<Integer, Tensor> copied, List<Route> routes, Counts counts) {
    onStart.accept(Route.COPIED);
    program.inputs().forEach(input -> copied.computeIfAbsent(input.id(), id -> input.values()));
    for (Step step : program.steps()) {
      try {
        if (!copied.keySet().containsAll(step.kept())) {
          step.store(caller.callOnCopies(mx, step, copied::get), copied);
        }
      } catch (RuntimeException e) {
        return isFault(mx, step, copied, e)
            ? Optional.of(thrown(Route.COPIED, e))
            : Optional.empty();
      }
    }
    Judge judge = new Judge(mx, program, copied, counts);
    Runs runs = new Runs(mx, caller, folder, copied, judge, counts);
    for (Route route : routes) {
      Program form = route.formOf(program);
      if (!route.suits(form)
          || route.repeatsAnother(program, routes)
          || runs.lacksModelFor(route)
          || (route == Route.NUMPY && numpy.isEmpty())) {
        continue;
      }
      onStart.accept(route);
      try {
        switch (route) {
          case COPIED -> judge.copies();
          case NUMPY -> judge.reference(numpy.orElseThrow());
          default -> runs.take(route, form);
        }
      } catch (Judge.Found found) {
        return Optional.of(found.fault);
      } catch (IOException | RuntimeException e) {
        if (!isRefusal(e)) {
          return Optional.of(thrown(route, e));
        }
        counts.refusal(route.isTraced() || route.isLoaded() ? "a model" : "a pass", e);
      }
    }
    return Optional.empty();
  }

  /** Whether a call on copies failed, other than by a refusal, although the reference answers. */
  public static boolean isFault(MX mx, Step step, Map<Integer, Tensor> values, RuntimeException e) {
    if (isRefusal(e) || !(e instanceof MXNetException)) {
      return !isRefusal(e);
    }
    try {
      return !new Reference(mx, false).evaluate(step, values::get).isEmpty();
    } catch (RuntimeException invalid) {
      return false;
    }
  }

  private static boolean isRefusal(Exception e) {
    return e instanceof IllegalArgumentException
        || e instanceof IllegalStateException
        || (e instanceof MXNetException && NO_GRADIENT.matcher("" + e.getMessage()).find());
  }

  private static Fault thrown(Route route, Exception e) {
    String text = e.toString().replaceAll("\\s+", " ");
    String where =
        e instanceof MXNetException || e.getStackTrace().length == 0
            ? ""
            : " at " + e.getStackTrace()[0];
    return new Fault(
        route, Fault.Kind.EXCEPTION, text.substring(0, Math.min(600, text.length())) + where);
  }
}
