package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.model.JavaNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an override file's list of groups, or of successors.
 *
 * @param group the name of its group's constant; null in an entry of {@code successors}
 * @param with the choice that each of some parameters must have
 * @param replaces for each name in a stored graph, the parameters that go with it
 */
public record GroupEntry(
    String where,
    Selector selector,
    @Nullable String group,
    Map<String, String> with,
    Map<String, List<String>> replaces) {

  /** This entry, less some operators. */
  GroupEntry sparing(List<String> operators) {
    return new GroupEntry(where, selector.sparing(operators), group, with, replaces);
  }

  static GroupEntry group(Json json, Selector selector) {
    Optional<String> name = json.requiredString("group").map(JavaNames::constant);
    if (name.filter(String::isEmpty).isPresent()) {
      json.optional("group").orElseThrow().expected("a name with a letter or a digit");
    }
    Map<String, String> with = json.optional("with").map(Json::stringFields).orElse(Map.of());
    return new GroupEntry(json.where(), selector, name.orElse(""), with, Map.of());
  }

  static GroupEntry successor(Json json, Selector selector) {
    Map<String, List<String>> replaces = new TreeMap<>();
    json.required("replaces", "an object with a list of parameters for each name")
        .map(Json::fields)
        .orElse(Map.of())
        .forEach((name, dropped) -> replaces.put(name, dropped.strings()));
    return new GroupEntry(json.where(), selector, null, Map.of(), replaces);
  }
}
