package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an override file's {@code guards}.
 *
 * @param definitions the expressions that its rules can use by name
 */
public record GuardEntry(
    String where, Selector selector, Map<String, String> definitions, List<Rule> rules) {

  /**
   * A rule as it was written.
   *
   * @param says words to show in its place
   */
  public record Rule(String where, String text, @Nullable String says) {}

  /** This entry, less some operators. */
  public GuardEntry sparing(List<String> operators) {
    return new GuardEntry(where, selector.sparing(operators), definitions, rules);
  }

  /** This entry, less any rule with this text. */
  public GuardEntry without(String text) {
    return new GuardEntry(
        where, selector, definitions, rules.stream().filter(r -> !r.text.equals(text)).toList());
  }

  /** Reads the fields that only this kind of entry has. */
  public static GuardEntry read(Json json, Selector selector) {
    List<Rule> rules =
        rules(json.required("rules", "a list of rules").map(Json::items).orElse(List.of()));
    Map<String, String> definitions = json.optional("let").map(Json::stringFields).orElse(Map.of());
    return new GuardEntry(json.where(), selector, definitions, rules);
  }

  static List<Rule> rules(List<Json> items) {
    List<Rule> rules = new ArrayList<>();
    for (Json item : items) {
      if (item.isString()) {
        rules.add(new Rule(item.where(), item.string().orElseThrow(), null));
      } else if (item.isObject()) {
        String says = item.requiredString("says").orElse(null);
        item.requiredString("rule")
            .ifPresent(text -> rules.add(new Rule(item.where(), text, says)));
        item.refuseOtherFields();
      }
    }
    return List.copyOf(rules);
  }
}
