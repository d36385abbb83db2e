package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One entry of an override file's lists of topics, remarks and preferences.
 *
 * @param methods patterns of a namespace's path and a Java name, such as {@code np.linalg.svd}
 * @param strict false if it was written for another version of the library, and may match nothing
 */
public record CatalogEntry(String where, List<Glob> methods, Content content, boolean strict) {
  /** What an entry says of its methods. */
  public sealed interface Content {}

  /** They belong to a topic. Topics are listed in the order in which they are described. */
  public record Topic(String title, String description) implements Content {}

  /** Their comments gain a paragraph. */
  public record Remark(String label, String text) implements Content {}

  /**
   * Of methods that do the same, that of the earliest pattern is the one to use.
   *
   * @param instead the method to use for each one whose name does not show it
   */
  public record Preference(Map<String, String> instead) implements Content {}

  static List<CatalogEntry> readAll(Json file) {
    List<CatalogEntry> entries = new ArrayList<>();
    file.objects("topics").forEach(json -> entries.add(read(json, CatalogEntry::topic)));
    file.objects("remarks").forEach(json -> entries.add(read(json, CatalogEntry::remark)));
    file.objects("preferences").forEach(json -> entries.add(read(json, CatalogEntry::preference)));
    return entries;
  }

  CatalogEntry adapted() {
    return new CatalogEntry(where, methods, content, false);
  }

  private static CatalogEntry read(Json json, Function<Json, Content> content) {
    OverrideReader.why(json);
    json.required("methods", "a list of patterns, such as np.linalg.*");
    CatalogEntry entry =
        new CatalogEntry(
            json.where(), OverrideReader.globs(json, "methods"), content.apply(json), true);
    json.refuseOtherFields();
    return entry;
  }

  private static Content topic(Json json) {
    return new Topic(
        json.requiredString("topic").orElse(""), FormReader.prose(json, "description").orElse(""));
  }

  private static Content remark(Json json) {
    return new Remark(
        json.requiredString("label").orElse(""), json.requiredString("text").orElse(""));
  }

  private static Content preference(Json json) {
    return new Preference(json.optional("instead").map(Json::stringFields).orElse(Map.of()));
  }
}
