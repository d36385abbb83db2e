package dev.typedmx.codegen.index;

import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.Catalog;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.prose.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The methods of one name in one namespace.
 *
 * @param className the namespace's qualified class name
 * @param overloads first that which stands for the others
 */
record IndexRow(String className, List<Method> overloads, Catalog.Listing listing) {
  /** The rows of an API, by namespace and then by name. */
  static List<IndexRow> allOf(Api api) {
    List<IndexRow> rows = new ArrayList<>();
    for (Namespace namespace : api.namespaces()) {
      Map<String, List<Method>> byName =
          new TreeMap<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
      // An operator's overloads come first. That with the most arrays has the most general summary.
      Stream.concat(
              namespace.methods().stream(), api.buildersOf(namespace).stream().map(Builder::method))
          .sorted(
              Comparator.comparing((Method m) -> m.nativeNames().isEmpty())
                  .thenComparingLong(m -> -arrays(m)))
          .forEach(m -> byName.computeIfAbsent(m.name(), name -> new ArrayList<>()).add(m));
      String className = api.layout().apiPackage() + "." + namespace.type();
      for (List<Method> overloads : byName.values()) {
        rows.add(new IndexRow(className, overloads, api.catalog().of(overloads.get(0))));
      }
    }
    return rows;
  }

  private static long arrays(Method method) {
    return method.signature().required().stream()
        .filter(a -> a.type() == ValueType.Plain.ARRAY || a.type() == ValueType.Plain.ARRAYS)
        .count();
  }

  Method method() {
    return overloads.get(0);
  }

  /** Joined by spaces. A composite has none. */
  String nativeNames() {
    return String.join(
        " ", overloads.stream().flatMap(m -> m.allNativeNames().stream()).distinct().toList());
  }

  /** Empty if Python has none. */
  String pythonName() {
    return overloads.stream()
        .map(Method::pythonName)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  boolean isDeprecated() {
    return overloads.stream().allMatch(m -> m.documentation().deprecation() != null);
  }

  /** The route of the method to use in its place, or nothing. */
  String preferred() {
    return listing.preferred().map(Method::route).orElse("");
  }

  /** Plain text. */
  String summary() {
    String sentence =
        method()
            .documentation()
            .description()
            .edited(Wording.of(method()))
            .summary()
            .replaceFirst("(?<=[^.!?:,])[:,]?$", ".");
    return isDeprecated() ? "Deprecated. " + sentence : sentence;
  }

  /** A Javadoc link that shows its route. */
  String link() {
    return "{@link %s#%s %s}".formatted(className, method().name(), method().route());
  }
}
