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
 * <p>These fields give the rule:
 *
 * <ul>
 *   <li>{@code needs}: Claims, written as guards are. In {@code says}, an expression between braces
 *       shows its value. A claim that asks for a dtype is tagged {@code "dtype"}, and any other
 *       {@code "shape"}. Unlike a guard, it is not checked at run time.
 *   <li>{@code "shape"}, {@code "dtype"}: The result's. For several results, a list, whose last
 *       entry holds for the rest too. {@code i} is the result's place.
 *   <li>{@code results}: How many results there are, if the method returns a list.
 *   <li>{@code let}: Named expressions, which may have parameters: {@code "span(j)": "..."}.
 *   <li>{@code unknown}: {@code true} drops what earlier entries said. Its {@code why} goes in the
 *       coverage report.
 * </ul>
 *
 * <p>Entries apply in order. Needs add up, and of all else the last one wins. That holds for {@code
 * let} too, so one entry can describe a family, and a later one can redefine a word for one member.
 *
 * <p>These select:
 *
 * <ul>
 *   <li>{@code operators}: Operators by their own names: their nodes in a graph, and the methods
 *       that call them directly.
 *   <li>{@code methods}: Methods by their paths, such as {@code np.linalg.svd}, with all their
 *       overloads.
 *   <li>{@code through}: Methods by their hand-written bodies.
 *   <li>{@code having}, {@code except}: Keep those that have this argument; take away operators or
 *       paths.
 * </ul>
 *
 * <p>A body may answer otherwise than its operator, so such a method starts with no rule. {@code
 * "inherits": ["shape", "dtype", "guards"]} lists what it keeps of its operator's. If it hides a
 * parameter that its body fills in, {@code let} can say with what.
 *
 * <p>Rules name arguments as the library does. A parameter that a call does not set has the
 * method's default, or else the library's. Beside the words of a {@link GuardEntry} for shapes and
 * dtypes, there are these:
 *
 * <ul>
 *   <li>{@code [a, b]}, {@code xs + ys}, {@code [f(x) for x in xs if c]}: Lists, as in Python
 *   <li>{@code a if c else b}: A choice. If {@code c} is not known, it is what both agree on. In a
 *       need, put it in brackets.
 *   <li>{@code unknown}: What the rule does not tell, such as an extent that depends on values
 *   <li>{@code sent(p)}, {@code whole(p)}: The call sends the parameter; its Java type is an
 *       integer.
 *   <li>{@code sum}, {@code all}, {@code range(n)}, {@code list(x)}, {@code x not in xs}: As in
 *       Python. {@code list} also makes a list of one number.
 *   <li>{@code spliced(shape, axes, extents)}: The shape, with these extents, perhaps none, in the
 *       place of each of those axes
 *   <li>{@code agreed(xs)}: All that is known of values that must be equal
 *   <li>{@code broadcast(shapes)}: The shape to which they broadcast
 *   <li>{@code decoded(shape, target, codes)}: A reshape's target, in which the five {@code codes}
 *       mean: copy one extent, copy the rest, merge two, split one, and skip a 1
 *   <li>{@code contracted(subscripts, shapes)}: The result of a sum in Einstein's notation
 *   <li>{@code promoted(dtypes, available)}: The narrowest dtype that holds them all. A whole
 *       number counts too.
 * </ul>
 *
 * <p>Where the arguments of {@code broadcast}, {@code decoded} or {@code contracted} do not fit, an
 * extent is NaN, so {@code broadcast(shapes) >= 0} is the need. Whatever is made of an absent
 * argument is absent, unless {@code given} asks about it or it is in a branch that is not taken. An
 * absent claim does not apply, and an absent condition is false.
 *
 * <p>In the expression of a result's shape or dtype, {@code earlier} is what the entries before
 * said of the first result.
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
