package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.overrides.Declared;
import dev.typedmx.codegen.overrides.Rule;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Arity;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.NativeArgument;
import dev.typedmx.codegen.spec.Probe;
import dev.typedmx.codegen.spec.Spec;
import dev.typedmx.codegen.spec.TypeString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Completes a spec with the arguments that its library takes and does not declare. */
final class Declarations {
  private Declarations() {}

  static Spec complete(Spec spec, List<Rule> rules, Report report) {
    return new Spec(
        spec.file(),
        spec.version(),
        spec.entries().stream().map(e -> counted(declared(e, rules, report))).toList());
  }

  /** An override's inputs replace the library's, and its parameters follow the library's. */
  private static Declaration declared(Declaration entry, List<Rule> rules, Report report) {
    List<Declared> added =
        rules.stream()
            .filter(rule -> !rule.declares().isEmpty())
            .filter(
                rule ->
                    entry.names().stream()
                        .anyMatch(name -> rule.selector().select(entry, name).isPresent()))
            .flatMap(rule -> rule.declares().stream())
            .toList();
    List<String> inputs = inputs(added.stream().map(Declared::argument).toList());
    List<NativeArgument> arguments = new ArrayList<>(entry.arguments());
    arguments.removeIf(argument -> argument.type().isInput() && !inputs.isEmpty());
    for (Declared declared : added) {
      String name = declared.argument().name();
      if (arguments.stream().anyMatch(argument -> argument.name().equals(name))) {
        report.add(declared.where(), Problem.DECLARED_TWICE, entry.name());
      } else {
        arguments.add(declared.argument());
      }
    }
    return entry.with(arguments, inputs.isEmpty() ? entry.probe() : renamed(entry.probe(), inputs));
  }

  /** The probe knew the inputs only by their places. */
  private static @Nullable Probe renamed(@Nullable Probe probe, List<String> inputs) {
    if (probe == null) {
      return null;
    }
    List<String> mutated =
        IntStream.range(0, Math.min(inputs.size(), probe.inputs().size()))
            .filter(i -> probe.mutated().contains(probe.inputs().get(i)))
            .mapToObj(inputs::get)
            .toList();
    return new Probe(probe.params(), inputs, probe.outputs(), mutated, probe.variants());
  }

  /** A legacy function has the inputs and outputs that its counts say, named as in Torch. */
  private static Declaration counted(Declaration entry) {
    Arity arity = entry.arity();
    if (arity == null) {
      return entry;
    }
    List<NativeArgument> arguments = new ArrayList<>(entry.arguments());
    // The missing inputs follow the last declared one, or else come first.
    int at =
        arguments.stream().map(argument -> argument.type().isInput()).toList().lastIndexOf(true);
    for (int i = inputs(arguments).size(); i < arity.inputs(); i++) {
      String name = arity.inputs() == 1 ? "x" : "x" + (i + 1);
      arguments.add(++at, new NativeArgument(name, TypeString.parse("NDArray"), ""));
    }
    List<String> outputs = IntStream.range(0, arity.outputs()).mapToObj(i -> "res" + i).toList();
    return entry.with(
        arguments, new Probe(Map.of(), inputs(arguments), outputs, List.of(), List.of()));
  }

  private static List<String> inputs(List<NativeArgument> arguments) {
    return arguments.stream().filter(a -> a.type().isInput()).map(NativeArgument::name).toList();
  }
}
