package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.facts.Groups.Restatement;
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
 * @param stored members by a name in a stored graph, which the library need not have
 * @param replaces for each name in a stored graph, the parameters that go with it; empty if each
 *     operator succeeds itself
 */
public record GroupEntry(
    String where,
    Selector selector,
    @Nullable String group,
    Map<String, String> with,
    List<String> stored,
    Map<String, List<String>> replaces,
    Restatement restatement) {

  /** This entry, less some operators. */
  GroupEntry sparing(List<String> operators) {
    return new GroupEntry(
        where, selector.sparing(operators), group, with, stored, replaces, restatement);
  }

  static GroupEntry group(Json json, Selector selector) {
    Optional<String> name = json.requiredString("group").map(JavaNames::constant);
    if (name.filter(String::isEmpty).isPresent()) {
      json.optional("group").orElseThrow().expected("a name with a letter or a digit");
    }
    Map<String, String> with = json.optional("with").map(Json::stringFields).orElse(Map.of());
    List<String> stored = json.strings("stored").orElse(List.of());
    return new GroupEntry(
        json.where(), selector, name.orElse(""), with, stored, Map.of(), Restatement.NONE);
  }

  static GroupEntry successor(Json json, Selector selector) {
    Restatement restatement =
        new Restatement(
            json.optional("since").flatMap(Json::integer).orElse(Restatement.NONE.since()),
            json.optional("before").flatMap(Json::integer).orElse(Restatement.NONE.before()),
            lists(json.optional("omits")),
            json.optional("renames").map(Json::stringFields).orElse(Map.of()),
            json.optional("defaults").map(Json::stringFields).orElse(Map.of()));
    Optional<Json> replaces =
        restatement.equals(Restatement.NONE)
            ? json.required("replaces", "an object with a list of parameters for each name")
            : json.optional("replaces");
    return new GroupEntry(
        json.where(), selector, null, Map.of(), List.of(), lists(replaces), restatement);
  }

  private static Map<String, List<String>> lists(Optional<Json> object) {
    Map<String, List<String>> lists = new TreeMap<>();
    object
        .map(Json::fields)
        .orElse(Map.of())
        .forEach((key, list) -> lists.put(key, list.strings()));
    return lists;
  }
}
