package dev.typedmx.codegen.model;

import dev.typedmx.codegen.spec.Convention;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Java method that calls one operator or legacy function. With an options class it is written
 * twice, with and without the lambda.
 *
 * @param nativeNames the registry names that it stands for
 * @param optionsType its options class
 * @param constant the constant that holds its operator; empty if it calls none
 */
public record Method(
    String namespace,
    String name,
    List<String> nativeNames,
    @Nullable String pythonName,
    Convention convention,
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
