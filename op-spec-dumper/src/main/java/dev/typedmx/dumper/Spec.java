package dev.typedmx.dumper;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The document. Each component is a JSON member, in this order; a null one is left out.
 *
 * <p>These are the members:
 *
 * <ul>
 *   <li>{@code format}: {@code 1}
 *   <li>{@code library}: {@code version}, and the names of its enabled {@code features}
 *   <li>{@code operators}: Entries, with the members of an operator
 *   <li>{@code datasets}, {@code batchifyFunctions}, {@code dataIterators}: Entries
 *   <li>{@code legacyFunctions}: Entries, with {@code useCount}, {@code scalarCount}, {@code
 *       mutateCount} and {@code typeMask}
 * </ul>
 *
 * <p>An entry has {@code name}, {@code description} and {@code arguments}. Each argument has {@code
 * name}, {@code type} and {@code description}, exactly as declared and in the library's order.
 *
 * <p>An operator also has these:
 *
 * <ul>
 *   <li>{@code aliases}: Its other names
 *   <li>{@code keyVarNumArgs}: The parameter that the library sets to the number of inputs. Absent
 *       if there is none.
 *   <li>{@code parameters}: The list that it prints when given an unknown key, which is right where
 *       {@code arguments} is wrong. Absent if it prints none.
 *   <li>{@code probe}: The dummy {@code params} sent, the names of the {@code inputs}, {@code
 *       outputs} and {@code mutated} inputs that they gave, and {@code variants}
 *   <li>{@code probeFailure}: In place of {@code probe}: {@code crashed}, {@code timed out}, or the
 *       first line of the error
 * </ul>
 *
 * <p>A variant changes one parameter, and is listed only if that alters one of the three lists.
 */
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
