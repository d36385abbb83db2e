package dev.typedmx.codegen.facts;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * What only hand-written code asks about operators.
 *
 * @param members by the name of their group's constant. A group may have none in this version.
 * @param successors by the name that they replace, in files of different versions
 */
public record Groups(
    SortedMap<String, List<Member>> members, SortedMap<String, List<Successor>> successors) {

  /**
   * An operator, in those of its calls that make some choices.
   *
   * @param names its own name, then its aliases
   */
  public record Member(List<String> names, List<Choice> choices) {}

  /** One value of a parameter that has a list of them. */
  public record Choice(String parameter, String value, boolean isDefault) {}

  /** The operator that takes another's place, and how the other's parameters become its own. */
  public record Successor(String operator, List<String> dropped, Restatement restatement) {}

  /**
   * What a node's parameters mean in this version, if a certain other one wrote it.
   *
   * @param since the first version of the files that it is for
   * @param before the first that it is no longer for
   * @param omits by parameter, the texts that mean the same as leaving it out
   * @param renames by each stored name of a parameter, the operator's
   * @param defaults what a node meant by leaving a parameter out
   */
  public record Restatement(
      int since,
      int before,
      Map<String, List<String>> omits,
      Map<String, String> renames,
      Map<String, String> defaults) {
    public static final Restatement NONE =
        new Restatement(0, Integer.MAX_VALUE, Map.of(), Map.of(), Map.of());

    /** Whether some version's files are for both. */
    public boolean overlaps(Restatement other) {
      return since < other.before && other.since < before;
    }
  }
}
