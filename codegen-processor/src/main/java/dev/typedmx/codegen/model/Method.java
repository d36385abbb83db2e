package dev.typedmx.codegen.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Java method that calls one operator. With an options class it is written twice, with and
 * without the lambda.
 *
 * @param nativeNames the registry names that it stands for
 * @param optionsType its options class
 * @param constant the constant that holds its operator
 */
public record Method(
    String namespace,
    String name,
    List<String> nativeNames,
    @Nullable String pythonName,
    String operator,
    String constant,
    Signature signature,
    @Nullable String optionsType,
    Documentation documentation) {

  /** How it is reached from the root: {@code np().linalg().svd}. */
  public String route() {
    return Namespace.route(namespace, name);
  }
}
