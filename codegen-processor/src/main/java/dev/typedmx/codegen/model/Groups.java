package dev.typedmx.codegen.model;

import java.util.List;
import java.util.SortedMap;

/**
 * What only hand-written code asks about operators.
 *
 * @param members by the name of their group's constant. A group may have none in this version.
 * @param successors by the name that each replaces
 */
public record Groups(
    SortedMap<String, List<Member>> members, SortedMap<String, Successor> successors) {

  /**
   * An operator, in those of its calls that make some choices.
   *
   * @param names its own name, then its aliases
   */
  public record Member(List<String> names, List<Choice> choices) {}

  /** One value of a parameter that has a list of them. */
  public record Choice(String parameter, String value, boolean isDefault) {}

  /** The operator that takes another's place, and the other's parameters that it lacks. */
  public record Successor(String operator, List<String> dropped) {}
}
