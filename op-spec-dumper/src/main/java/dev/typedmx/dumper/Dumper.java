package dev.typedmx.dumper;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.Line20Api;
import dev.typedmx.internal.c.RegistryApi;
import dev.typedmx.internal.plugin.Plugins;
import dev.typedmx.internal.registry.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Gathers the registries and the probes' findings into a spec, sorted by name. */
final class Dumper {
  private Dumper() {}

  static Spec dump() throws IOException, InterruptedException {
    Libmxnet.load();
    return new Spec(
        Spec.FORMAT,
        library(),
        operators(Registry.operatorNames(), List.of()),
        newestOnly(
            () -> Registry.entries(Line20Api::MXListDatasets, Line20Api::MXDatasetGetDatasetInfo)),
        newestOnly(
            () ->
                Registry.entries(
                    Line20Api::MXListBatchifyFunctions,
                    Line20Api::MXBatchifyFunctionGetFunctionInfo)),
        entries(Registry.entries(RegistryApi::MXListDataIters, RegistryApi::MXDataIterGetIterInfo)),
        legacyFunctions(registeredFunctions()));
  }

  /** Only what the plugins add. */
  static Spec dump(List<Path> plugins) throws IOException, InterruptedException {
    Libmxnet.load();
    Set<String> builtIn = Set.copyOf(Registry.operatorNames());
    List<Registry.LegacyFunction> builtInFunctions = registeredFunctions();
    for (Path plugin : plugins) {
      Plugins.load(plugin);
    }
    return new Spec(
        Spec.FORMAT,
        library(),
        operators(
            Registry.operatorNames().stream().filter(not(builtIn::contains)).toList(), plugins),
        List.of(),
        List.of(),
        List.of(),
        legacyFunctions(
            registeredFunctions().stream().filter(not(builtInFunctions::contains)).toList()));
  }

  private static Spec.Library library() {
    return new Spec.Library(
        Libmxnet.version(), Registry.enabledFeatures().stream().sorted().toList());
  }

  private static List<Spec.Operator> operators(List<String> wanted, List<Path> plugins)
      throws IOException, InterruptedException {
    Map<String, List<String>> namesByOperator = new TreeMap<>();
    for (String name : wanted) {
      String canonical = Registry.operator(name).entry().name();
      namesByOperator.computeIfAbsent(canonical, unused -> new ArrayList<>()).add(name);
    }
    List<Spec.Operator> operators = new ArrayList<>();
    try (ProbeSupervisor supervisor = new ProbeSupervisor(plugins)) {
      for (Map.Entry<String, List<String>> names : namesByOperator.entrySet()) {
        String name = names.getKey();
        Registry.Operator operator = Registry.operator(name);
        Findings findings = supervisor.probe(name);
        operators.add(
            new Spec.Operator(
                name,
                names.getValue().stream().filter(alias -> !alias.equals(name)).sorted().toList(),
                operator.entry().description(),
                arguments(operator.entry()),
                operator.keyVarNumArgs().isEmpty() ? null : operator.keyVarNumArgs(),
                findings.parameters(),
                findings.probe(),
                findings.failure()));
      }
    }
    return operators;
  }

  private static List<Spec.Entry> newestOnly(Supplier<List<Registry.Entry>> registry) {
    return Libmxnet.line().isNewest() ? entries(registry.get()) : List.of();
  }

  private static List<Registry.LegacyFunction> registeredFunctions() {
    return LongStream.of(Registry.legacyFunctionAddresses())
        .mapToObj(Registry::legacyFunction)
        .toList();
  }

  private static List<Spec.Entry> entries(List<Registry.Entry> entries) {
    return entries.stream()
        .map(entry -> new Spec.Entry(entry.name(), entry.description(), arguments(entry)))
        .sorted(comparing(Spec.Entry::name))
        .toList();
  }

  private static List<Spec.LegacyFunction> legacyFunctions(
      List<Registry.LegacyFunction> functions) {
    return functions.stream()
        .map(Dumper::legacyFunction)
        .sorted(comparing(Spec.LegacyFunction::name))
        .toList();
  }

  private static Spec.LegacyFunction legacyFunction(Registry.LegacyFunction function) {
    Registry.Entry entry = function.entry();
    return new Spec.LegacyFunction(
        entry.name(),
        entry.description(),
        arguments(entry),
        function.inputCount(),
        function.scalarCount(),
        function.outputCount(),
        function.typeMask());
  }

  private static List<Spec.Argument> arguments(Registry.Entry entry) {
    return entry.arguments().stream()
        .map(
            argument -> new Spec.Argument(argument.name(), argument.type(), argument.description()))
        .toList();
  }
}
