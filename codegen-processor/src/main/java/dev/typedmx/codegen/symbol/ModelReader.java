package dev.typedmx.codegen.symbol;

import com.palantir.javapoet.ClassName;
import dev.typedmx.ArrayType;
import dev.typedmx.codegen.compiler.InputFiles;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.symbol.MemberNames.Wish;
import dev.typedmx.codegen.symbol.ModelClass.Input;
import dev.typedmx.codegen.symbol.ModelClass.Output;
import dev.typedmx.codegen.symbol.ModelClass.Types;
import dev.typedmx.internal.symbol.Fault;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.GraphReader;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.symbol.Role;
import dev.typedmx.internal.symbol.SymbolFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The way from a file to the class: read, choose the inputs, name, type. */
final class ModelReader {
  // A Java method, and so a record, takes at most 255 arguments.
  private static final int MAX_MEMBERS = 250;
  // Names become string constants, which a class file limits.
  private static final int MAX_NAME = 1000;

  private final ModelRequest request;
  private final SymbolFile file;
  private final Report report;

  private ModelReader(ModelRequest request, SymbolFile file, Report report) {
    this.request = request;
    this.file = file;
    this.report = report;
  }

  /**
   * The class, unless there are problems, all of which are then in the report.
   *
   * @param library is asked for only if the request has shapes
   */
  static Optional<ModelClass> read(
      ModelRequest request, InputFiles files, Supplier<Library> library, Report report) {
    String where = ModelRequest.where("name");
    if (!JavaNames.isType(request.name())) {
      report.add(where, Problem.BAD_TYPE_NAME, request.name());
    } else if (request.name().equals(ModelClass.RECORD)) {
      report.add(where, Problem.WRONG_FIELD, "the name of the nested record", "another name");
    }
    return files
        .read(request.symbol(), Problem.MISSING_SYMBOL, report)
        .flatMap(content -> parse(request.symbol(), content, report))
        .flatMap(file -> new ModelReader(request, file, report).modelClass(library));
  }

  private static Optional<SymbolFile> parse(String name, byte[] content, Report report) {
    try {
      return Optional.of(GraphReader.read(new ByteArrayInputStream(content)));
    } catch (GraphException e) {
      for (Fault fault : e.faults()) {
        String where = fault.place().isEmpty() ? name : name + ", " + fault.place();
        report.add(where, Problem.BAD_GRAPH, fault.problem(), fault.fix());
      }
    } catch (IOException e) {
      report.add(name, Problem.UNREADABLE, e);
    }
    return Optional.empty();
  }

  private Optional<ModelClass> modelClass(Supplier<Library> library) {
    List<Input> inputs = inputs();
    List<Output> outputs = outputs();
    if (Stream.concat(inputs.stream().map(Input::variable), outputs.stream().map(Output::node))
        .anyMatch(node -> node.name().length() > MAX_NAME)) {
      report.add(
          request.symbol(),
          Problem.WRONG_FIELD,
          "a graph that names an input or output with over " + MAX_NAME + " characters",
          "a shorter name");
    }
    Optional<Types> types = Optional.empty();
    if (report.isClean() && !request.shapes().isEmpty()) {
      Map<Input, ArrayType> declared = InputTypes.read(request.shapes(), inputs, report);
      types = Optional.of(new GraphTypes(file, library.get(), report).follow(inputs, declared));
    }
    if (!report.isClean()) {
      return Optional.empty();
    }
    ClassName type = ClassName.get(request.packageName(), request.name());
    return Optional.of(new ModelClass(type, request.symbol(), inputs, outputs, types));
  }

  private List<Input> inputs() {
    Map<String, Role> roles = Role.of(file.graph());
    Map<String, Node> variables = new LinkedHashMap<>();
    file.listed().stream()
        .filter(node -> node.isVariable() && roles.containsKey(node.name()))
        .forEach(variable -> variables.putIfAbsent(variable.name(), variable));
    Map<Node, Wish> wishes =
        request.inputs().isEmpty() ? inferred(variables, roles) : listed(variables);
    List<Input> inputs = new ArrayList<>();
    if (fits(wishes.size(), "inputs")) {
      List<String> names = MemberNames.assign("input", List.copyOf(wishes.values()), report);
      for (Node variable : wishes.keySet()) {
        inputs.add(new Input(names.get(inputs.size()), variable));
      }
    }
    return List.copyOf(inputs);
  }

  private Map<Node, Wish> inferred(Map<String, Node> variables, Map<String, Role> roles) {
    List<String> names = new ArrayList<>(variables.keySet());
    names.removeIf(name -> roles.get(name) != Role.INPUT);
    // A file lists variables as it first uses them, which may be data2, data0, data1.
    if (names.stream().allMatch(Role::isData)) {
      names.sort(Comparator.comparingInt(String::length).thenComparing(name -> name));
    }
    Map<Node, Wish> wishes = new LinkedHashMap<>();
    names.forEach(name -> wishes.put(variables.get(name), new Wish(name, Optional.empty())));
    if (wishes.isEmpty()) {
      report.add(
          request.symbol(),
          Problem.WRONG_FIELD,
          "a graph in which no variable looks like an input",
          "inputs = {...} in @GenerateModel; the first variables are "
              + variables.keySet().stream().limit(5).toList());
    }
    return wishes;
  }

  private Map<Node, Wish> listed(Map<String, Node> variables) {
    Map<Node, Wish> wishes = new LinkedHashMap<>();
    String where = ModelRequest.where("inputs");
    for (String entry : request.inputs()) {
      // A variable's own name may hold an equals sign.
      int sign = variables.containsKey(entry) ? -1 : entry.indexOf('=');
      Wish wish =
          sign < 0
              ? new Wish(entry, Optional.empty())
              : new Wish(
                  entry.substring(sign + 1).strip(), Optional.of(entry.substring(0, sign).strip()));
      Node variable = variables.get(wish.graphName());
      if (variable == null) {
        String kind = "variable that inference reads in " + request.symbol();
        report.noMatch(where, wish.graphName(), kind, variables.keySet());
      } else if (wishes.put(variable, wish) != null) {
        report.add(where, Problem.REPEATED, '"' + wish.graphName() + '"');
      }
    }
    return wishes;
  }

  private List<Output> outputs() {
    List<Entry> heads = file.graph().heads();
    if (!fits(heads.size(), "outputs")) {
      return List.of();
    }
    List<Node> nodes = heads.stream().map(Entry::node).toList();
    List<String> chosen = request.outputs();
    if (!chosen.isEmpty() && chosen.size() != heads.size()) {
      String fix = "one name for each of " + nodes.stream().map(Node::name).toList();
      report.add(ModelRequest.where("outputs"), Problem.WRONG_FIELD, chosen, fix);
      return List.of();
    }
    List<Wish> wishes = new ArrayList<>();
    for (int i = 0; i < heads.size(); i++) {
      Optional<String> name = chosen.isEmpty() ? Optional.empty() : Optional.of(chosen.get(i));
      wishes.add(new Wish(nodes.get(i).name(), name));
    }
    List<Output> outputs = new ArrayList<>();
    for (String name : MemberNames.assign("output", wishes, report)) {
      int i = outputs.size();
      outputs.add(new Output(name, nodes.get(i), heads.get(i).index()));
    }
    return List.copyOf(outputs);
  }

  private boolean fits(int count, String kind) {
    if (count > MAX_MEMBERS) {
      report.add(
          request.symbol(),
          Problem.WRONG_FIELD,
          "a graph with " + count + " " + kind + ", over the limit of " + MAX_MEMBERS,
          kind.equals("inputs")
              ? "the real ones in inputs = {...}, or use mx.loadModel"
              : "a graph with fewer, or use mx.loadModel");
    }
    return count <= MAX_MEMBERS;
  }
}
