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
 * <p>Hand-written code names no operator in a string. For one operator it has a constant of the
 * generated class {@code Operators}, such as {@code OP_BATCH_NORM}. For a fact about operators it
 * has a <em>group</em>: a constant of the generated enum {@code Operators.Group}, which knows their
 * aliases too.
 *
 * <pre>{@code
 * {
 *   "format": 1,
 *   "groups": [
 *     {
 *       "group": "drawsInTraining", "operators": ["LeakyReLU"], "with": {"act_type": "rrelu"},
 *       "why": "Its slopes are random in training, and their mean otherwise."
 *     }
 *   ]
 * }
 * }</pre>
 *
 * <p>An entry of {@code "groups"} selects as a guard does, and entries with one {@code group} add
 * up. {@code with} gives the choice that each of some parameters must have; one that a call leaves
 * out has its default. So {@code Group.DRAWS_IN_TRAINING.has(name, parameters)} answers for a call,
 * {@code has(name)} for a call with the defaults, and {@code operators()} lists the members. A
 * group that matches nothing in another version is empty there.
 *
 * <p>In place of a selector, {@code stored} lists members by their names in a stored graph, which
 * the library need not have.
 *
 * <p>An entry of {@code successors} says how a node is restated when a graph is loaded. It selects
 * the operator that is to run. The result is the map {@code Operators.Successor.OF}.
 *
 * <pre>{@code
 * "operators": ["Concat"], "replaces": {"_npi_concatenate": []}, "before": 20000,
 * "renames": {"axis": "dim"}, "defaults": {"dim": "0"}
 * }</pre>
 *
 * <ul>
 *   <li>{@code replaces}: Each stored name, which the library need not have, and the parameters to
 *       drop. Without it, each selected operator succeeds itself.
 *   <li>{@code since}, {@code before}: The entry is only for files whose {@code mxnet_version} is
 *       in this range, such as 10901 for 1.9.1, and only if the library's own version is outside
 *       it. One name's ranges cannot overlap.
 *   <li>{@code omits}: For a stored parameter, the texts that mean the same as leaving it out.
 *   <li>{@code renames}: For a stored parameter, its name now.
 *   <li>{@code defaults}: By its name now, what a node meant if it left a parameter out.
 * </ul>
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
