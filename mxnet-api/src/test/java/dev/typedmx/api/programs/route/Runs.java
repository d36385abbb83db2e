package dev.typedmx.api.programs.route;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Runs one program whole, as calls or as a model, and hands what comes out to the judge. */
final class Runs {
  private final MX mx;
  private final Caller caller;
  private final Path folder;
  private final Map<Integer, Tensor> copied;
  private final Judge judge;
  private final Counts counts;
  // By whether it is traced. Making one costs more than running it, so routes share it; the one
  // that
  // changes it comes last. An empty entry is one that was refused.
  private final Map<Boolean, Optional<Made>> models = new HashMap<>();

  private record Made(Model model, Map<Integer, NDArray> arrays) {}

  Runs(MX mx, Caller caller, Path folder, Map<Integer, Tensor> copied, Judge judge, Counts counts) {
    this.mx = mx;
    this.caller = caller;
    this.folder = folder;
    this.copied = copied;
    this.judge = judge;
    this.counts = counts;
  }

  boolean lacksModelFor(Route route) {
    return (route.isTraced() || route.isLoaded())
        && models.containsKey(route.isTraced())
        && models.get(route.isTraced()).isEmpty();
  }

  void take(Route route, Program program) throws IOException {
    if (!route.isTraced() && !route.isLoaded()) {
      Map<Integer, NDArray> arrays = inputs(program);
      run(route, program, arrays, scope -> caller.run(scope, program, arrays));
      return;
    }
    Made made = made(route.isTraced(), program);
    Model model =
        route == Route.EXPORTED ? ProgramModels.exported(mx, made.model(), folder) : made.model();
    Map<Integer, NDArray> arrays = new HashMap<>(made.arrays());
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
    run(
        route,
        program,
        arrays,
        scope -> route.records() ? model.forward(scope, data) : model.predict(scope, data));
  }

  private Made made(boolean traced, Program program) throws IOException {
    if (models.putIfAbsent(traced, Optional.empty()) == null) {
      Map<Integer, NDArray> arrays = inputs(program);
      Model model =
          traced
              ? ProgramModels.traced(mx, program, arrays, caller)
              : ProgramModels.loaded(mx, program, arrays, folder);
      models.put(traced, Optional.of(new Made(model, arrays)));
    }
    return models.get(traced).orElseThrow();
  }

  private Map<Integer, NDArray> inputs(Program program) {
    Map<Integer, NDArray> arrays = new HashMap<>();
    for (Input input : program.inputs()) {
      Tensor values = copied.get(input.id());
      arrays.put(
          input.id(), (input.dtype() == DType.FLOAT64 ? values.widened() : values).toArray(mx));
    }
    return arrays;
  }

  private void run(
      Route route,
      Program program,
      Map<Integer, NDArray> arrays,
      Function<MX, List<NDArray>> compute) {
    if (route.records()) {
      record(route, program, arrays, compute);
    } else {
      try (MX scope = mx.child()) {
        judgeOutputs(route, program, compute.apply(scope));
      }
    }
    program
        .inputs()
        .forEach(input -> judge.input(route, input, Tensor.read(arrays.get(input.id()))));
  }

  private void record(
      Route route,
      Program program,
      Map<Integer, NDArray> arrays,
      Function<MX, List<NDArray>> compute) {
    Set<Integer> ends =
        program.learners().isEmpty() ? Set.of() : judge.quotients(route).heads().keySet();
    program.learners().forEach(id -> arrays.get(id).attachGrad());
    try (MX tape = mx.recording(route.trains(program))) {
      List<NDArray> outputs = compute.apply(tape);
      List<NDArray> results = new ArrayList<>();
      List<NDArray> heads = new ArrayList<>();
      for (int id : ends) {
        NDArray result = outputs.get(program.outputs().indexOf(id));
        results.add(result);
        heads.add(program.head(id).make(result.dtype(), Tensor.extentsOf(result)).toArray(tape));
      }
      try {
        if (!ends.isEmpty()) {
          if (route == Route.TRAINING) {
            // The pass that is judged is then a second one, which must find the recording whole.
            tape.backward(
                results, o -> o.headGradients(heads.toArray(NDArray[]::new)).retainGraph(true));
          }
          tape.backward(results, o -> o.headGradients(heads.toArray(NDArray[]::new)));
        }
      } finally {
        // Only now, since a read changes an array's layout; and also if the pass was refused.
        judgeOutputs(route, program, outputs);
      }
    }
    if (!ends.isEmpty()) {
      Map<Integer, Tensor> gradients = new HashMap<>();
      program.learners().forEach(id -> gradients.put(id, Tensor.read(arrays.get(id).grad())));
      judge.gradients(route, gradients);
    }
  }

  private void judgeOutputs(Route route, Program program, List<NDArray> outputs) {
    for (int i = 0; i < program.outputs().size(); i++) {
      judge.value(route, program.outputs().get(i), Tensor.read(outputs.get(i)));
    }
  }
}
