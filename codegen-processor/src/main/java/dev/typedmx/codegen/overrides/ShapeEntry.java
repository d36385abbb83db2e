package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.report.Problem;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an override file's {@code shapes}.
 *
 * @param operators select operators, and the methods that call them with no body between
 * @param methods select methods by their paths, such as {@code np.linalg.svd}
 * @param bodies select methods by their {@code through}
 * @param inherits what a method with a body keeps of its operator's rule
 * @param unknown whether its {@code why} tells why there is no rule
 * @param excused whether it was written for another version, and may match nothing
 */
public record ShapeEntry(
    String where,
    String why,
    List<Glob> operators,
    List<Glob> methods,
    List<Glob> bodies,
    List<Glob> except,
    @Nullable String having,
    Set<Aspect> inherits,
    boolean unknown,
    Map<String, Written> definitions,
    List<GuardEntry.Rule> needs,
    List<Written> shapes,
    List<Written> dtypes,
    List<Written> results,
    boolean excused) {

  /** A part of a rule. */
  public enum Aspect {
    SHAPE,
    DTYPE,
    GUARDS
  }

  /** An expression, and its place in the file. */
  public record Written(String where, String text) {}

  /** This entry, as one for another version. */
  ShapeEntry adapted() {
    return new ShapeEntry(
        where,
        why,
        operators,
        methods,
        bodies,
        except,
        having,
        inherits,
        unknown,
        definitions,
        needs,
        shapes,
        dtypes,
        results,
        true);
  }

  static ShapeEntry read(Json item) {
    Json json =
        Stream.of("operators", "methods", "through")
            .flatMap(key -> item.optional(key).flatMap(Json::firstString).stream())
            .findFirst()
            .map(item::labelled)
            .orElse(item);
    Map<String, Written> definitions = new LinkedHashMap<>();
    json.optional("let")
        .map(Json::fields)
        .orElse(Map.of())
        .forEach(
            (head, body) ->
                body.string()
                    .ifPresent(text -> definitions.put(head, new Written(body.where(), text))));
    ShapeEntry entry =
        new ShapeEntry(
            json.where(),
            OverrideReader.why(json),
            OverrideReader.globs(json, "operators"),
            OverrideReader.globs(json, "methods"),
            OverrideReader.globs(json, "through"),
            OverrideReader.globs(json, "except"),
            json.string("having").orElse(null),
            aspects(json),
            json.bool("unknown").orElse(false),
            definitions,
            GuardEntry.rules(json.optional("needs").map(Json::items).orElse(List.of())),
            expressions(json, "shape"),
            expressions(json, "dtype"),
            json.optional("results").stream().flatMap(ShapeEntry::written).toList(),
            false);
    json.refuseOtherFields();
    if (entry.operators.isEmpty() && entry.methods.isEmpty() && entry.bodies.isEmpty()) {
      json.report(Problem.MISSING_FIELD, "operators", "a list of the operators that it is about");
    }
    return entry;
  }

  private static List<Written> expressions(Json json, String key) {
    return json.optional(key).stream()
        .flatMap(field -> field.isString() ? Stream.of(field) : field.items().stream())
        .flatMap(ShapeEntry::written)
        .toList();
  }

  private static Stream<Written> written(Json field) {
    return field.string().stream().map(text -> new Written(field.where(), text));
  }

  private static Set<Aspect> aspects(Json json) {
    Set<Aspect> aspects = EnumSet.noneOf(Aspect.class);
    for (Json item : json.optional("inherits").map(Json::items).orElse(List.of())) {
      String word = item.string().orElse("");
      Stream.of(Aspect.values())
          .filter(aspect -> aspect.name().toLowerCase(Locale.ROOT).equals(word))
          .findFirst()
          .ifPresentOrElse(aspects::add, () -> item.expected("\"shape\", \"dtype\" or \"guards\""));
    }
    return aspects;
  }
}
