package dev.typedmx.dumper;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The document. Each component is a JSON member, in this order; a null one is left out. */
record Spec(
    int format,
    Library library,
    List<Operator> operators,
    List<Entry> datasets,
    List<Entry> batchifyFunctions,
    List<Entry> dataIterators,
    List<LegacyFunction> legacyFunctions) {
  static final int FORMAT = 1;

  record Library(String version, List<String> features) {}

  record Argument(String name, String type, String description) {}

  record Entry(String name, String description, List<Argument> arguments) {}

  record Operator(
      String name,
      List<String> aliases,
      String description,
      List<Argument> arguments,
      @Nullable String keyVarNumArgs,
      @Nullable List<Argument> parameters,
      @Nullable Probe probe,
      @Nullable String probeFailure) {}

  record Probe(
      Map<String, String> params,
      List<String> inputs,
      List<String> outputs,
      List<String> mutated,
      List<Variant> variants) {}

  record Variant(
      Map<String, String> params,
      List<String> inputs,
      List<String> outputs,
      List<String> mutated) {}

  record LegacyFunction(
      String name,
      String description,
      List<Argument> arguments,
      int useCount,
      int scalarCount,
      int mutateCount,
      int typeMask) {}

  byte[] toJson() {
    return SpecFile.json(this);
  }
}
