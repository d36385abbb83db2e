package dev.typedmx.codegen.model;

import dev.typedmx.codegen.guards.Guards;
import dev.typedmx.codegen.spec.Convention;
import java.util.List;

/**
 * Everything that one use of the annotation produces.
 *
 * @param namespaces the root first
 */
public record Api(
    Layout layout,
    String libraryVersion,
    List<Namespace> namespaces,
    List<OptionsClass> optionsClasses,
    List<ResultRecord> records,
    List<OperatorConstant> operators,
    Guards guards,
    List<Builder> builders,
    List<CoverageRow> coverage) {

  /** The methods that call operators. */
  public List<Method> methods() {
    return namespaces.stream()
        .flatMap(namespace -> namespace.methods().stream())
        .filter(method -> method.convention() == Convention.OPERATOR)
        .toList();
  }

  public List<Builder> buildersOf(Namespace namespace) {
    return builders.stream().filter(b -> b.method().namespace().equals(namespace.path())).toList();
  }

  public Namespace namespace(String path) {
    return namespaces.stream().filter(n -> n.path().equals(path)).findFirst().orElseThrow();
  }

  public List<Namespace> childrenOf(Namespace parent) {
    return namespaces.stream()
        .filter(n -> !n.isRoot() && Namespace.parentOf(n.path()).equals(parent.path()))
        .toList();
  }
}
