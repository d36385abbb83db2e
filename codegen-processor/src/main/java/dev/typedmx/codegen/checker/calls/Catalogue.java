package dev.typedmx.codegen.checker.calls;

import dev.typedmx.codegen.rules.Rules;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** What has been read of the methods and classes that one compilation calls. */
public final class Catalogue {
  final Rules rules = new Rules();
  private final Map<Element, Boolean> namespaces = new HashMap<>();
  private final Map<Element, Optional<Declared>> declared = new HashMap<>();

  private final Elements elements;

  public Catalogue(Elements elements) {
    this.elements = elements;
  }

  /** Whether it is a generated class of operators or builders, whose objects stand for a scope. */
  boolean isNamespace(TypeMirror type) {
    return type instanceof DeclaredType named
        && namespaces.computeIfAbsent(
            named.asElement(), element -> hasFactory(element, "on", "dev.typedmx.Scope"));
  }

  /** Whether {@code @GenerateModel} wrote it. */
  static boolean isModelClass(Element type) {
    return hasFactory(type, "of", "dev.typedmx.api.Model")
        && ElementFilter.typesIn(type.getEnclosedElements()).stream()
            .anyMatch(nested -> nested.getSimpleName().contentEquals("Outputs"));
  }

  /** What a well-formed {@code @Shaped} says of an element. */
  Optional<Declared> declared(Element element) {
    return declared.computeIfAbsent(element, key -> Declarations.find(key, elements));
  }

  private static boolean hasFactory(Element type, String name, String parameter) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .anyMatch(
            method ->
                method.getSimpleName().contentEquals(name)
                    && method.getModifiers().contains(Modifier.STATIC)
                    && method.getParameters().size() == 1
                    && ApiTypes.name(method.getParameters().get(0).asType()).equals(parameter));
  }
}
