package dev.typedmx.codegen.model;

import java.util.List;
import java.util.Map;

/**
 * A class that gathers the arguments of a dataset, batchify function or iterator for a factory.
 *
 * @param registry the field of the registry that it comes from
 * @param method the method that starts it; its options class is the builder
 * @param typed the options that the factory receives as Java values, after the required arguments
 * @param initial for those with a default, its text: a literal, or the name of an enum's constant
 * @param sendsText whether the factory also receives a map, with the other parameters as text
 */
public record Builder(
    String registry,
    String type,
    Method method,
    Factory factory,
    List<Argument> typed,
    Map<String, String> initial,
    boolean sendsText) {

  /**
   * The hand-written static method that a builder ends in.
   *
   * @param owner the qualified name of its class
   * @param variables the builder's type variables, each with its bound
   * @param readsFiles whether it throws {@code IOException}
   */
  public record Factory(
      String owner,
      String name,
      JavaType result,
      Map<String, JavaType> variables,
      boolean readsFiles) {}
}
