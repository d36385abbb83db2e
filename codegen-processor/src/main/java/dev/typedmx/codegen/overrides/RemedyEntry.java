package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.facts.Answer;
import dev.typedmx.codegen.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an override file's {@code substitutes} or {@code gradients}.
 *
 * @param definitions the expressions that its conditions can use by name
 * @param conditions what must all hold of a call
 * @param by the method that answers such a call, unless a backward pass is to refuse it
 */
public record RemedyEntry(
    String where,
    Selector selector,
    Answer.Kind kind,
    Map<String, String> definitions,
    List<String> conditions,
    @Nullable String by) {

  /** This entry, less some operators. */
  RemedyEntry sparing(List<String> operators) {
    return new RemedyEntry(where, selector.sparing(operators), kind, definitions, conditions, by);
  }

  static RemedyEntry substitute(Json json, Selector selector) {
    return read(json, selector, Answer.Kind.RESULT, json.requiredString("by"));
  }

  static RemedyEntry gradient(Json json, Selector selector) {
    Optional<String> by = json.string("by");
    return read(
        json, selector, by.isPresent() ? Answer.Kind.GRADIENT : Answer.Kind.NO_GRADIENT, by);
  }

  private static RemedyEntry read(
      Json json, Selector selector, Answer.Kind kind, Optional<String> by) {
    if (by.filter(name -> !SourceVersion.isName(name) || !name.contains(".")).isPresent()) {
      json.optional("by").orElseThrow().expected("a class and its static method");
    }
    return new RemedyEntry(
        json.where(),
        selector,
        kind,
        json.optional("let").map(Json::stringFields).orElse(Map.of()),
        json.strings("when").orElse(List.of()),
        by.orElse(null));
  }
}
