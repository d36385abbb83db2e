package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import java.util.List;
import java.util.Map;

/**
 * Fits entries that were written for one version of a library to another.
 *
 * <p>{@code -Atypedmx.spec=FILE} replaces the annotation's spec, and {@code
 * -Atypedmx.layer=FILE,FILE} adds override files after its own. So one source serves two versions
 * of a library, as it does for MXNet 1.9.1. A file's top-level object {@code adapts}, with a {@code
 * why}, says that the earlier files were written for another version. Their patterns and arguments
 * may then match nothing; later entries stay strict.
 *
 * <ul>
 *   <li>{@code renames}: For each of this version's names, the one that the entries use. The old
 *       name stays as an alias. The runtime must find the operator under the new one.
 *   <li>{@code forgets}: Names that the earlier entries and guards no longer select.
 *   <li>{@code withoutRules}: Rules of earlier guards to drop, by their text.
 *   <li>{@code withoutNamespaces}: Paths of earlier namespaces to drop.
 * </ul>
 *
 * @param rules how many of the first rules were written for the other version, and may match
 *     nothing
 * @param guards the same for guards
 * @param remedies the same for remedies
 * @param traits the same for the traits of kernels
 * @param groups the same for groups and successors
 * @param renames by each of this version's names, the one that those entries use
 * @param forgets the names that those entries no longer select
 */
public record Adaptation(
    String where,
    int rules,
    int guards,
    int remedies,
    int traits,
    int groups,
    Map<String, String> renames,
    List<String> forgets) {
  static final Adaptation NONE = new Adaptation("", 0, 0, 0, 0, 0, Map.of(), List.of());

  /** Reads a file's {@code adapts}, and takes what it names out of the earlier entries. */
  static Adaptation read(
      Json json,
      List<NamespaceRule> namespaces,
      List<Rule> rules,
      List<GuardEntry> guards,
      List<RemedyEntry> remedies,
      List<TraitEntry> traits,
      List<GroupEntry> groups) {
    for (Json item : items(json, "withoutNamespaces")) {
      String path = item.string().orElse("");
      if (!namespaces.removeIf(namespace -> namespace.path().equals(path))) {
        item.expected("the path of a namespace that an earlier file declares");
      }
    }
    for (Json item : items(json, "withoutRules")) {
      String text = item.string().orElse("");
      if (guards.stream().allMatch(guard -> guard.without(text).equals(guard))) {
        item.expected("a rule of an earlier guard, letter for letter");
      }
      guards.replaceAll(guard -> guard.without(text));
    }
    List<String> forgets = json.strings("forgets").orElse(List.of());
    rules.replaceAll(rule -> rule.sparing(forgets));
    guards.replaceAll(guard -> guard.sparing(forgets));
    remedies.replaceAll(remedy -> remedy.sparing(forgets));
    traits.replaceAll(entry -> entry.sparing(forgets));
    groups.replaceAll(entry -> entry.sparing(forgets));
    Map<String, String> renames = json.optional("renames").map(Json::stringFields).orElse(Map.of());
    return new Adaptation(
        json.where(),
        rules.size(),
        guards.size(),
        remedies.size(),
        traits.size(),
        groups.size(),
        renames,
        forgets);
  }

  private static List<Json> items(Json json, String key) {
    return json.optional(key).map(Json::items).orElse(List.of());
  }
}
