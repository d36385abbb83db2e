package dev.typedmx.api.programs.route;

import static java.util.stream.Collectors.joining;

import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import dev.typedmx.api.programs.form.TypedMethod;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Prints a program, as it runs on a route, as statements for a test's body. */
public final class JavaText {
  private final Program program;
  private final Route route;
  private final List<String> lines = new ArrayList<>();

  private JavaText(Program program, Route route) {
    this.program = route.formOf(program);
    this.route = route;
  }

  /** They need the packages dev.typedmx, its api and api.ops, java.nio.file and java.util. */
  public static String of(Program program, Route route) {
    return "try (MX mx = MX.open()) {\n" + new JavaText(program, route).body().indent(2) + "}\n";
  }

  /** The statement that makes an input in the scope {@code mx}. */
  public static String declaration(Input input) {
    return "NDArray %s = %s;".formatted(Program.name(input.id()), array(input, input.fill()));
  }

  private String body() {
    program.inputs().forEach(input -> lines.add(declaration(input)));
    boolean model = route.isTraced() || route.isLoaded();
    if (model) {
      model();
    }
    String scope = route.records() ? "tape" : "mx";
    if (route.records()) {
      program.learners().forEach(id -> lines.add(Program.name(id) + ".attachGrad();"));
      lines.add("MX tape = mx.recording(" + route.trains(program) + ");");
    }
    if (model) {
      lines.add(
          "List<NDArray> outputs = model.%s(%s, %s);"
              .formatted(route.records() ? "forward" : "predict", scope, named(true)));
      for (int id : program.outputs()) {
        lines.add(
            "NDArray %s = outputs.get(%s);"
                .formatted(Program.name(id), program.outputs().indexOf(id)));
      }
    } else {
      program.steps().forEach(step -> lines.addAll(calls(scope, step)));
    }
    Set<Integer> shown = new LinkedHashSet<>(program.outputs());
    if (route.records()) {
      backward();
      program.inputs().stream()
          .filter(input -> input.role() == Input.Role.STATE)
          .forEach(input -> shown.add(input.id()));
    }
    shown.forEach(id -> lines.add("System.out.println(" + Program.name(id) + ");"));
    return String.join("\n", lines);
  }

  private void model() {
    if (route.isLoaded()) {
      lines.add("String graph = \"\"\"\n" + NativeNode.graph(program).indent(4) + "    \"\"\";");
      lines.add(
          "Model model = mx.loadModel(Files.writeString(Path.of(\"graph.json\"), graph), "
              + named(false)
              + ");");
    } else {
      lines.add("Model model = mx.trace(%s, %s, (m, in) -> {".formatted(named(true), named(false)));
      List<String> calls = new ArrayList<>();
      program.steps().forEach(step -> calls.addAll(calls("m", step)));
      calls.add("return List.of(" + names(program.outputs()) + ");");
      for (String call : calls) {
        String text = call;
        for (Input input : program.inputs()) {
          text = text.replaceAll("\\b" + Program.name(input.id()) + "\\b", "in.get(\"$0\")");
        }
        lines.add("  " + text);
      }
      lines.add("});");
    }
    if (route == Route.EXPORTED) {
      lines.add("model.export(\"program\", 0);");
      lines.add(
          "model = mx.loadModel(Path.of(\"program-symbol.json\"), Path.of(\"program-0000.params\"));");
    }
    if (route.isWarmed()) {
      lines.add("for (int call = 0; call < " + ProgramModels.WARMING_CALLS + "; call++) {");
      lines.add(
          "  model.predict(mx, "
              + map(true, input -> array(input, ProgramModels.warming(program, input)))
              + ");");
      lines.add("}");
    }
  }

  private void backward() {
    Set<Integer> moving = program.downstreamOf(program.learners(), id -> true);
    List<Integer> ends = program.outputs().stream().filter(moving::contains).toList();
    for (int id : ends) {
      String name = Program.name(id);
      lines.add(
          "NDArray head%s = tape.array(%s, %s.shape(), %s.dtype());"
              .formatted(id, program.head(id).java(true, name + ".shape().size()"), name, name));
    }
    if (!ends.isEmpty()) {
      String heads = ends.stream().map(id -> "head" + id).collect(joining(", "));
      lines.add(
          "tape.backward(List.of(%s), o -> o.headGradients(%s));".formatted(names(ends), heads));
      program
          .learners()
          .forEach(id -> lines.add("System.out.println(" + Program.name(id) + ".grad());"));
    }
  }

  private String named(boolean data) {
    return map(data, input -> Program.name(input.id()));
  }

  private String map(boolean data, Function<Input, String> value) {
    List<String> pairs =
        program.inputs().stream()
            .filter(input -> (input.role() == Input.Role.DATA) == data)
            .map(input -> "\"" + Program.name(input.id()) + "\", " + value.apply(input))
            .toList();
    return pairs.size() <= 10
        ? "Map.of(" + String.join(", ", pairs) + ")"
        : "Map.ofEntries(Map.entry(" + String.join("), Map.entry(", pairs) + "))";
  }

  private static List<String> calls(String scope, Step step) {
    return TypedMethod.of(step).orElseThrow().java(scope, step);
  }

  private static String names(List<Integer> ids) {
    return ids.stream().map(Program::name).collect(joining(", "));
  }

  private static String array(Input input, Fill fill) {
    int size = Tensor.sizeOf(input.extents());
    Fill shown = size <= 12 ? Fill.of(fill.make(input.dtype(), input.extents())) : fill;
    String shape = input.shape().stream().map(String::valueOf).collect(joining(", "));
    return "mx.array(%s, Shape.of(%s), DType.%s)"
        .formatted(
            shown.java(input.dtype().isFloatingPoint(), "" + size), shape, input.dtype().name());
  }
}
