package dev.typedmx.codegen.model;

import dev.typedmx.ArrayType;
import java.util.List;
import java.util.Map;

/**
 * A program that calls one method, and what the method's shape rule says of those calls.
 *
 * @param printed the output of each statement that prints; empty if it has not been run
 * @param inputs the type of each array that is passed, by its variable
 * @param dtypeNeeds the wordings of the rule's needs that some dtype breaks
 * @param dtypes sentences on how the results' dtypes follow from the inputs'
 */
public record Example(
    String caption,
    List<Statement> statements,
    List<String> printed,
    Map<String, ArrayType> inputs,
    List<Typing> typings,
    List<String> dtypeNeeds,
    List<String> dtypes) {

  /** Java, with its semicolon. */
  public record Statement(String code, boolean prints) {}

  /**
   * The types of one call's results.
   *
   * @param call without the way to its namespace
   * @param counted false for a list of unknown length, whose arrays have the one type given
   */
  public record Typing(String call, List<ArrayType> results, boolean counted) {}
}
