package dev.typedmx.api.programs.route;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import dev.typedmx.api.programs.oracle.NumpyOracle;
import dev.typedmx.api.programs.oracle.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Takes programs along routes, in this process. */
public final class Examiner {
  // The library's own words for an operator that has no gradient.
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
    for (Route route : routes) {
      Program form = route.formOf(program);
      if (!suits(route, form)) {
        continue;
      }
      onStart.accept(route);
      try (MX scope = mx.child()) {
        take(scope, route, form, copied, judge, counts);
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
    if (e instanceof IllegalArgumentException || e instanceof IndexOutOfBoundsException) {
      return false;
    } else if (!(e instanceof MXNetException)) {
      return true;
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

  private boolean suits(Route route, Program program) {
    boolean learns = !program.learners().isEmpty();
    boolean hasData = program.inputs().stream().anyMatch(input -> input.role() == Input.Role.DATA);
    return switch (route) {
      case COPIED, EAGER -> true;
      case NUMPY -> numpy.isPresent();
      case RECORDED, TRAINING ->
          program.dependsOnMode() || (learns && route.trains(program) == program.prefersTraining());
      case FLOAT64 -> learns && program.steps().stream().allMatch(Reference::hasFloat64Kernel);
      case TRACED, EXPORTED -> hasData && ProgramModels.canTrace();
      case FORWARD -> hasData && learns && ProgramModels.canTrace();
      case LOADED, LOADED_FORWARD ->
          hasData && (learns || route == Route.LOADED) && NativeNode.graph(program).isPresent();
    };
  }

  private void take(
      MX mx, Route route, Program program, Map<Integer, Tensor> copied, Judge judge, Counts counts)
      throws IOException {
    if (route == Route.COPIED) {
      program
          .steps()
          .forEach(step -> step.kept().forEach(id -> judge.value(route, id, copied.get(id))));
    } else if (route == Route.NUMPY) {
      for (Step step : program.steps()) {
        numpy
            .orElseThrow()
            .judge(step, judge.expectation(route))
            .ifPresent(verdict -> judge.note(route, Fault.Kind.VALUE, "NumPy", verdict));
      }
    } else {
      Map<Integer, NDArray> arrays = new HashMap<>();
      for (Input input : program.inputs()) {
        Tensor values = copied.get(input.id());
        arrays.put(input.id(), (route == Route.FLOAT64 ? values.widened() : values).toArray(mx));
      }
      Function<MX, List<NDArray>> run = prepare(mx, route, program, arrays, counts);
      if (route.records()) {
        record(mx, route, program, arrays, run, judge);
      } else {
        judgeOutputs(route, program, run.apply(mx), judge);
      }
      program
          .inputs()
          .forEach(input -> judge.input(route, input, Tensor.read(arrays.get(input.id()))));
    }
  }

  /** What computes the outputs. A model's own parameters take their places among the arrays. */
  private Function<MX, List<NDArray>> prepare(
      MX mx, Route route, Program program, Map<Integer, NDArray> arrays, Counts counts)
      throws IOException {
    if (!route.isTraced() && !route.isLoaded()) {
      return scope -> caller.run(scope, program, arrays);
    }
    Model made =
        route.isTraced()
            ? ProgramModels.traced(mx, program, arrays, caller)
            : ProgramModels.loaded(
                mx,
                NativeNode.graph(program).orElseThrow(),
                ProgramModels.named(program, arrays, false),
                folder);
    Model model = route == Route.EXPORTED ? ProgramModels.exported(mx, made, folder) : made;
    model
        .parameters()
        .forEach(
            (name, array) -> {
              if (name.matches("v\\d+")) {
                arrays.put(Program.id(name), array);
              }
            });
    if (route.isWarmed()) {
      ProgramModels.warm(mx, program, model);
      counts.add(Counts.TOTALS, "models warmed");
      counts.add(Counts.TOTALS, "models fused", ProgramModels.isFused(model) ? 1 : 0);
    }
    Map<String, NDArray> data = ProgramModels.named(program, arrays, true);
    data.keySet().retainAll(model.inputNames());
    return scope -> route.records() ? model.forward(scope, data) : model.predict(scope, data);
  }

  private static void record(
      MX mx,
      Route route,
      Program program,
      Map<Integer, NDArray> arrays,
      Function<MX, List<NDArray>> run,
      Judge judge) {
    Map<Integer, Tensor> heads =
        program.learners().isEmpty() ? Map.of() : judge.quotients(route).heads();
    program.learners().forEach(id -> arrays.get(id).attachGrad());
    try (MX tape = mx.recording(route.trains(program))) {
      List<NDArray> outputs = run.apply(tape);
      List<NDArray> ends = new ArrayList<>();
      List<NDArray> starts = new ArrayList<>();
      heads.forEach(
          (id, head) -> {
            NDArray end = outputs.get(program.outputs().indexOf(id));
            int[] shape = Arrays.stream(end.shape().toArray()).mapToInt(Math::toIntExact).toArray();
            ends.add(end);
            starts.add(program.head(id).make(end.dtype(), shape).toArray(tape));
          });
      try {
        if (!ends.isEmpty()) {
          tape.backward(ends, o -> o.headGradients(starts.toArray(NDArray[]::new)));
        }
      } finally {
        // Only now, since a read changes an array's layout; and also if the pass was refused.
        judgeOutputs(route, program, outputs, judge);
      }
    }
    if (!heads.isEmpty()) {
      Map<Integer, Tensor> gradients = new HashMap<>();
      program.learners().forEach(id -> gradients.put(id, Tensor.read(arrays.get(id).grad())));
      judge.gradients(route, gradients);
    }
  }

  private static void judgeOutputs(
      Route route, Program program, List<NDArray> outputs, Judge judge) {
    for (int i = 0; i < program.outputs().size(); i++) {
      judge.value(route, program.outputs().get(i), Tensor.read(outputs.get(i)));
    }
  }
}
