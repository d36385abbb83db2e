package dev.typedmx.codegen.model;

import dev.typedmx.codegen.facts.Guards;
import java.util.List;
import java.util.Map;

/**
 * Everything that one use of the annotation produces.
 *
 * @param namespaces the root first
 * @param examples by {@link Method#id}
 */
public record Api(
    Layout layout,
    String libraryVersion,
    List<Namespace> namespaces,
    List<OptionsClass> optionsClasses,
    List<ResultRecord> records,
    List<OperatorConstant> operators,
    Guards guards,
    ShapeRules shapeRules,
    Map<String, Example> examples,
    List<Builder> builders,
    Catalog catalog,
    List<CoverageRow> coverage) {

  public List<Builder> buildersOf(Namespace namespace) {
    return builders.stream().filter(b -> b.method().namespace().equals(namespace.path())).toList();
  }

  public List<Namespace> childrenOf(Namespace parent) {
    return namespaces.stream()
        .filter(n -> !n.isRoot() && Namespace.parentOf(n.path()).equals(parent.path()))
        .toList();
  }
}
