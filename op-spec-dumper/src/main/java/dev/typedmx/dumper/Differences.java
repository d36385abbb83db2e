package dev.typedmx.dumper;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How one registry differs between two specs.
 *
 * @param renamed by the first spec's name, the second's
 * @param changed by the first spec's name, the arguments that differ
 */
record Differences(
    String registry,
    List<String> onlyFirst,
    List<String> onlySecond,
    SortedMap<String, String> renamed,
    SortedMap<String, List<Change>> changed) {

  /** An argument's type in each spec, which is empty where it is absent. */
  record Change(String argument, String first, String second) {}

  static List<Differences> between(Spec first, Spec second) {
    return List.of(
        of("Operators", operators(first), operators(second)),
        of("Datasets", entries(first.datasets()), entries(second.datasets())),
        of(
            "Batchify functions",
            entries(first.batchifyFunctions()),
            entries(second.batchifyFunctions())),
        of("Data iterators", entries(first.dataIterators()), entries(second.dataIterators())),
        of("Legacy functions", functions(first), functions(second)));
  }

  boolean isEmpty() {
    return onlyFirst.isEmpty() && onlySecond.isEmpty() && renamed.isEmpty() && changed.isEmpty();
  }

  private static Differences of(
      String registry,
      Map<String, List<Spec.Argument>> first,
      Map<String, List<Spec.Argument>> second) {
    List<String> onlyFirst = new ArrayList<>();
    List<String> onlySecond =
        new ArrayList<>(second.keySet().stream().filter(name -> !first.containsKey(name)).toList());
    SortedMap<String, String> renamed = new TreeMap<>();
    SortedMap<String, List<Change>> changed = new TreeMap<>();
    first.forEach(
        (name, arguments) -> {
          String twin =
              second.containsKey(name)
                  ? name
                  : onlySecond.stream()
                      .filter(n -> stem(n).equals(stem(name)))
                      .findAny()
                      .orElse(name);
          List<Spec.Argument> others = second.get(twin);
          if (others == null) {
            onlyFirst.add(name);
            return;
          }
          if (onlySecond.remove(twin)) {
            renamed.put(name, twin);
          }
          List<Change> changes = changes(types(arguments), types(others));
          if (!changes.isEmpty()) {
            changed.put(name, changes);
          }
        });
    return new Differences(registry, onlyFirst, onlySecond, renamed, changed);
  }

  /** NumPy's operators have moved between two prefixes. */
  private static String stem(String name) {
    return name.replaceFirst("^_npi_", "_np_");
  }

  private static List<Change> changes(Map<String, String> first, Map<String, String> second) {
    return Stream.concat(first.keySet().stream(), second.keySet().stream())
        .distinct()
        .map(key -> new Change(key, first.getOrDefault(key, ""), second.getOrDefault(key, "")))
        .filter(change -> !change.first.equals(change.second))
        .toList();
  }

  private static Map<String, String> types(List<Spec.Argument> arguments) {
    Map<String, String> types = new LinkedHashMap<>();
    arguments.forEach(a -> types.putIfAbsent(a.name(), a.type().isEmpty() ? "no type" : a.type()));
    return types;
  }

  /** Each name of each forward operator. What its parser prints comes before what it declares. */
  private static Map<String, List<Spec.Argument>> operators(Spec spec) {
    Map<String, List<Spec.Argument>> byName = new TreeMap<>();
    for (Spec.Operator operator : spec.operators()) {
      List<Spec.Argument> printed = operator.parameters();
      List<Spec.Argument> arguments =
          printed == null
              ? operator.arguments()
              : Stream.concat(
                      printed.stream(),
                      operator.arguments().stream()
                          .filter(a -> a.type().matches("(NDArray|Symbol).*")))
                  .toList();
      Stream.concat(Stream.of(operator.name()), operator.aliases().stream())
          .filter(name -> !name.contains("backward"))
          .forEach(name -> byName.put(name, arguments));
    }
    return byName;
  }

  private static Map<String, List<Spec.Argument>> entries(List<Spec.Entry> entries) {
    Map<String, List<Spec.Argument>> byName = new TreeMap<>();
    entries.forEach(entry -> byName.put(entry.name(), entry.arguments()));
    return byName;
  }

  private static Map<String, List<Spec.Argument>> functions(Spec spec) {
    Map<String, List<Spec.Argument>> byName = new TreeMap<>();
    spec.legacyFunctions().forEach(function -> byName.put(function.name(), function.arguments()));
    return byName;
  }
}
