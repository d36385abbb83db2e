package dev.typedmx.onnx;

import static java.util.stream.Collectors.joining;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.api.model.Symbol;
import dev.typedmx.api.programs.catalogue.Bench;
import dev.typedmx.api.programs.catalogue.Catalogue;
import dev.typedmx.api.programs.form.Caller;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import dev.typedmx.api.programs.oracle.Expectation;
import dev.typedmx.api.programs.oracle.Verdict;
import dev.typedmx.api.programs.route.NativeNode;
import dev.typedmx.api.programs.route.ProgramModels;
import dev.typedmx.api.sizes.Subject;
import dev.typedmx.api.sizes.Subjects;
import dev.typedmx.internal.registry.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Tries many small models. docs/testing.md says how to run it at length. */
public final class Survey {
  final Tally tally = new Tally();
  private final Path folder;

  Survey(Path folder) {
    this.folder = folder;
  }

  /**
   * Takes {@code calls [REGEX]}, {@code exports FOLDER [REGEX]}, {@code traces numpy|forms [REGEX]}
   * or {@code programs SEED COUNT}.
   */
  public static void main(String[] arguments) throws IOException {
    Survey survey = new Survey(Files.createTempDirectory("onnx"));
    String last = arguments[arguments.length - 1];
    try {
      switch (arguments[0]) {
        case "calls" -> survey.calls(arguments.length > 1 ? last : ".*", Integer.MAX_VALUE);
        case "traces" ->
            survey.traces(Subjects.of(arguments[1], arguments.length > 2 ? last : ".*"));
        case "exports" -> survey.exports(Path.of(arguments[1]), arguments.length > 2 ? last : ".*");
        default -> survey.programs(Long.parseLong(arguments[1]), Integer.parseInt(last));
      }
    } finally {
      survey.tally.fixed.refusals.forEach(line -> System.out.println("refused " + line));
      survey.tally.free.refusals.forEach(line -> System.out.println("not free " + line));
      survey.tally.wrong.forEach(line -> System.out.println("WRONG " + line));
      System.out.println(survey.tally);
      PathUtils.deleteDirectory(survey.folder);
    }
    System.exit(survey.tally.wrong.isEmpty() ? 0 : 1);
  }

  /** Each recorded call that is not random and writes no input, as a graph of one node. */
  void calls(String operators, int mostOfEach) throws IOException {
    Map<String, Integer> counts = new HashMap<>();
    for (RecordedCase call : RecordedCase.readAll(Path.of("src/test/resources/operator-cases"))) {
      if (call.op().matches(operators)
          && !call.random()
          && !call.training()
          && !call.hasDestination()
          && !call.outputs().isEmpty()
          && !call.op().contains("update")
          && call.isDense()
          && counts.merge(call.op(), 1, Integer::sum) <= mostOfEach) {
        try (MX mx = MX.open()) {
          call(mx, call);
        }
      }
    }
  }

  private void call(MX mx, RecordedCase call) throws IOException {
    Map<String, NDArray> inputs = new LinkedHashMap<>();
    call.inputs().forEach(input -> inputs.put("in" + inputs.size(), input.make(mx)));
    Map<String, String> parameters = new HashMap<>(call.params());
    if (!Registry.operator(call.op()).keyVarNumArgs().isEmpty()) {
      parameters.putIfAbsent("num_args", "" + inputs.size());
    }
    String json =
        new Symbol()
            .op(
                call.op(),
                "call",
                String.join(" ", inputs.keySet()),
                parameters.entrySet().stream()
                    .flatMap(p -> Stream.of(p.getKey(), p.getValue()))
                    .toArray(String[]::new))
            .json(
                IntStream.range(0, call.outputs().size())
                    .mapToObj(i -> "call:" + i)
                    .collect(joining(" ")))
            .replace(
                "10500]",
                (TestedLine.IS_NEWEST ? "20000" : "10901") + "],\"is_np_shape\":[\"int\",1]");
    Model model;
    try {
      model = mx.loadModel(Files.writeString(folder.resolve("call.json"), json), Map.of());
    } catch (IOException | IllegalArgumentException noGraphHoldsIt) {
      return;
    }
    new Trial(mx, model, folder, tally).run(call.where() + " " + call.op() + call.params(), inputs);
  }

  /** Typed methods as a trace holds them, which is often as several operators. */
  void traces(Stream<Subject> subjects) throws IOException {
    for (Subject subject : subjects.filter(each -> !each.random()).toList()) {
      try (MX mx = MX.open()) {
        Map<String, NDArray> inputs = subject.inputs(mx);
        Model model;
        try {
          model = subject.trace(mx, inputs);
        } catch (IllegalArgumentException | IllegalStateException | MXNetException noModel) {
          continue;
        }
        inputs.keySet().retainAll(model.inputNames());
        new Trial(mx, model, folder, tally).run(subject.toString(), inputs);
      }
    }
  }

  /** A folder of Python's exports, each with its inputs. */
  void exports(Path exports, String names) throws IOException {
    List<String> stems;
    try (Stream<Path> files = Files.list(exports)) {
      stems =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith("-symbol.json"))
              .map(name -> name.replace("-symbol.json", ""))
              .filter(stem -> stem.matches(names))
              .sorted()
              .toList();
    }
    for (String stem : stems) {
      try (MX mx = MX.open()) {
        Model model;
        try {
          model =
              mx.loadModel(
                  exports.resolve(stem + "-symbol.json"), exports.resolve(stem + ".params"));
        } catch (IOException notForThisLine) {
          continue;
        }
        Map<String, NDArray> inputs =
            new LinkedHashMap<>(mx.load(exports.resolve(stem + "-in.npz")));
        inputs.keySet().retainAll(model.inputNames());
        new Trial(mx, model, folder, tally).run(stem, inputs);
      }
    }
  }

  /** The tester's programs: as the graph that Python would export where it can be, else traced. */
  void programs(long seed, int count) throws IOException {
    Catalogue catalogue = new Catalogue(Pattern.compile(".*"));
    for (int index = 0; index < count; index++) {
      try (MX mx = MX.open()) {
        program(mx, "program " + index, catalogue.draw(seed, index, Bench.in(mx)));
      }
    }
  }

  private void program(MX mx, String name, Catalogue.Drawn drawn) throws IOException {
    boolean loads =
        drawn.program().steps().stream().allMatch(step -> NativeNode.of(step).isPresent())
            && drawn.values().values().stream().allMatch(Tensor::isReal);
    if (drawn.program().steps().isEmpty() || (!loads && !ProgramModels.canTrace())) {
      return;
    }
    Program program = loads ? NativeNode.asLoaded(drawn.program()) : drawn.program();
    Map<Integer, NDArray> arrays = new HashMap<>();
    program.inputs().forEach(input -> arrays.put(input.id(), input.values().toArray(mx)));
    Model model;
    try {
      model =
          loads
              ? ProgramModels.loaded(mx, program, arrays, folder)
              : ProgramModels.traced(mx, program, arrays, Caller.TYPED);
    } catch (IllegalArgumentException | IllegalStateException | MXNetException noModel) {
      return;
    }
    Map<String, NDArray> inputs = ProgramModels.named(program, arrays, true);
    inputs.keySet().retainAll(model.inputNames());
    Trial.Referee reference =
        (given, output, exported) -> {
          Map<Integer, Tensor> values = new HashMap<>();
          arrays.forEach(
              (id, array) ->
                  values.put(id, Tensor.read(given.getOrDefault(Program.name(id), array))));
          return new Expectation(mx, program, values, false)
                  .judge(program.outputs().get(output), Tensor.read(exported))
                  .kind()
              != Verdict.Kind.WRONG;
        };
    new Trial(mx, model, folder, tally, reference)
        .run(name + " " + program.steps().stream().map(Step::method).toList(), inputs);
  }
}
