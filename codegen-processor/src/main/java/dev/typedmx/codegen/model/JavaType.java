package dev.typedmx.codegen.model;

import java.util.List;

/**
 * A Java type that an override names.
 *
 * @param name a qualified class name, a type variable, or {@link #WILDCARD}
 * @param arguments its type arguments; for a wildcard, its upper bound if it has one
 */
public record JavaType(String name, List<JavaType> arguments) {
  public static final String WILDCARD = "?";

  /** No operator takes it, so it has no native type. */
  public static final JavaType REAL_ROWS = new JavaType("double[][]", List.of());

  public boolean isClass() {
    return name.contains(".");
  }

  /** The type variables that it mentions. */
  public List<String> variables() {
    return isClass() || name.equals(WILDCARD)
        ? arguments.stream().flatMap(argument -> argument.variables().stream()).toList()
        : List.of(name);
  }
}
