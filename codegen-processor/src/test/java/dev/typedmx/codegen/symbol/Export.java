package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.Gson;
import dev.typedmx.codegen.compiler.InputFiles;
import dev.typedmx.codegen.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A small graph, built node by node, and what the processor makes of it. */
final class Export {
  static final String FILE = "net-symbol.json";

  private final Path folder;
  private final List<Map<String, Object>> nodes = new ArrayList<>();
  private final List<List<Integer>> heads = new ArrayList<>();
  private List<String> inputs = List.of();
  private List<String> outputs = List.of();
  private List<String> shapes = List.of();

  Export(Path folder) {
    this.folder = folder;
  }

  /** What the processor makes of a file, with no inputs or outputs named. */
  static Optional<ModelClass> readFile(Path file, Report report) {
    ModelRequest request =
        new ModelRequest(
            file.getFileName().toString(), "app", "Net", List.of(), List.of(), List.of());
    return ModelReader.read(
        request, new InputFiles(file.getParent(), null), Export::noRules, report);
  }

  static Library noRules() {
    return new Library(operator -> Optional.empty(), 0);
  }

  static List<String> inputsOf(Path file) {
    Report report = new Report();
    Optional<ModelClass> model = readFile(file, report);
    assertThat(report.messages()).isEmpty();
    return model.orElseThrow().inputs().stream().map(input -> input.variable().name()).toList();
  }

  int variable(String name) {
    return variable(name, Map.of());
  }

  int variable(String name, Map<String, String> attributes) {
    nodes.add(Map.of("op", "null", "name", name, "attrs", attributes, "inputs", List.of()));
    return nodes.size() - 1;
  }

  int node(String op, String name, int... from) {
    List<List<Integer>> entries = Arrays.stream(from).mapToObj(i -> List.of(i, 0, 0)).toList();
    nodes.add(Map.of("op", op, "name", name, "inputs", entries));
    return nodes.size() - 1;
  }

  Export head(int node, int output) {
    heads.add(List.of(node, output, 0));
    return this;
  }

  /** Adds an output that reads a variable of each name. */
  Export sumOf(String... variables) {
    return head(
        node("add_n", "sum", Arrays.stream(variables).mapToInt(this::variable).toArray()), 0);
  }

  Export inputs(String... entries) {
    inputs = List.of(entries);
    return this;
  }

  Export outputs(String... names) {
    outputs = List.of(names);
    return this;
  }

  Export shapes(String... entries) {
    shapes = List.of(entries);
    return this;
  }

  void write() throws IOException {
    String json = new Gson().toJson(Map.of("nodes", nodes, "heads", heads));
    Files.writeString(folder.resolve(FILE), json);
  }

  ModelClass read() throws IOException {
    Report report = new Report();
    Optional<ModelClass> model = read(report);
    assertThat(report.messages()).isEmpty();
    return model.orElseThrow();
  }

  private Optional<ModelClass> read(Report report) throws IOException {
    write();
    ModelRequest request = new ModelRequest(FILE, "app", "Net", inputs, outputs, shapes);
    return ModelReader.read(request, new InputFiles(folder, null), Export::noRules, report);
  }

  List<String> errors() throws IOException {
    Report report = new Report();
    assertThat(read(report)).isEmpty();
    return report.messages();
  }

  List<String> inputVariables() throws IOException {
    return read().inputs().stream().map(input -> input.variable().name()).toList();
  }

  List<String> parameterNames() throws IOException {
    return read().inputs().stream().map(ModelClass.Input::javaName).toList();
  }

  List<String> componentNames() throws IOException {
    return read().outputs().stream().map(ModelClass.Output::javaName).toList();
  }
}
