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
 * <p>Where the library answers some calls wrongly, an entry of {@code substitutes} hands them to a
 * static method. An entry of {@code gradients} does so only for calls that are recorded, with an
 * input that needs a gradient. Unlike {@code through}, both hold for every route: typed methods,
 * {@code mx.invoke} and the nodes of a model.
 *
 * <pre>{@code
 * {
 *   "format": 1,
 *   "gradients": [
 *     {
 *       "operators": ["Convolution"],
 *       "why": "The gradient of the data is left in a blocked layout.",
 *       "when": ["data.recorded", "data.dtype == 'float32'"],
 *       "by": "layers.PlainGradients.ofData"
 *     }
 *   ]
 * }
 * }</pre>
 *
 * <ul>
 *   <li>{@code operators}, {@code having}, {@code except}, {@code let}: As for a guard.
 *   <li>{@code when}: Conditions, in the language of guards, that must all hold. One that names an
 *       absent array or a parameter that is {@code None} is false. Keep those on parameters apart
 *       from those on arrays, since a model decides by the former which nodes it must call one by
 *       one.
 *   <li>{@code by}: A method, named as for {@code through}, that takes a {@code Request} and
 *       returns the list of results. It never sees {@code out}. Without {@code by}, an entry of
 *       {@code gradients} makes a backward pass refuse the call.
 * </ul>
 *
 * <p>The first entry that applies is used: substitutes, then gradients with {@code by}, then
 * refusals. {@code request.call(...)} runs the operator again, with only the entries after that
 * one.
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
