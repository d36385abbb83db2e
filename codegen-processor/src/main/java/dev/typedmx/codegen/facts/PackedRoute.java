package dev.typedmx.codegen.facts;

import java.util.List;

/**
 * A packed function that runs an operator with no parsing of text.
 *
 * @param inputs how many arrays it takes first
 * @param arguments those that follow, as the override file spells them
 */
public record PackedRoute(String function, int inputs, List<String> arguments) {
  /**
   * The route of one operator, whose name replaces a {@code *}, less any prefix such as "_npi_".
   */
  public PackedRoute of(String operator) {
    String name = operator.replaceFirst("^_[^_]+_", "");
    return new PackedRoute(function.replace("*", name), inputs, arguments);
  }
}
