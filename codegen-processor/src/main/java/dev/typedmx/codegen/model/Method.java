package dev.typedmx.codegen.model;

import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.spec.Convention;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Java method that calls one operator, legacy function or composite. With an options class it is
 * written twice, with and without the lambda.
 *
 * @param nativeNames the registry names that it stands for
 * @param operator its own name; for a composite, the path of its namespace and its name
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

  /**
   * The operator's own name, then the aliases that this method stands for. A composite has none.
   */
  public List<String> allNativeNames() {
    return convention == Convention.COMPOSITE
        ? List.of()
        : Stream.concat(Stream.of(operator), nativeNames.stream()).distinct().toList();
  }

  /** Its route and the types of its required arguments, which no other method has. */
  public String id() {
    return signature.required().stream()
        .map(a -> a.type().erasure())
        .collect(joining(", ", route() + "(", ")"));
  }

  /** How it is reached from the root: {@code np().linalg().svd}. */
  public String route() {
    return Namespace.route(namespace, name);
  }
}
