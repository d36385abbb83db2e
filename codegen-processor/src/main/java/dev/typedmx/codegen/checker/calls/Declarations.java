package dev.typedmx.codegen.checker.calls;

import dev.typedmx.codegen.checker.state.Annotations;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Finds the {@code @Shaped} that holds for an element: its own, or else one that it inherits. */
final class Declarations {
  private Declarations() {}

  static Optional<Declared> find(Element element, Elements elements) {
    if (!ApiTypes.isMentionedIn(Declared.typeOf(element))
        && !ApiTypes.isRecordOfArrays(Declared.typeOf(element))) {
      return Optional.empty();
    }
    // A canonical constructor that is written out does not get its components' annotations.
    return Declared.ifWellFormed(element)
        .or(
            () ->
                component(element)
                    .or(() -> inherited(element, elements))
                    .flatMap(Declared::ifWellFormed));
  }

  /** The same place in a method that is overridden. The names of two methods are never mixed. */
  private static Optional<Element> inherited(Element element, Elements elements) {
    Element declared =
        element instanceof ExecutableElement ? element : element.getEnclosingElement();
    if (!(declared instanceof ExecutableElement method)
        || method.getKind() != ElementKind.METHOD
        || isAnnotated(method)
        || !(method.getEnclosingElement() instanceof TypeElement owner)) {
      return Optional.empty();
    }
    int place = method.getParameters().indexOf(element);
    return supertypes(owner)
        .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
        .filter(above -> above.getSimpleName().equals(method.getSimpleName()))
        .filter(above -> isAnnotated(above) && elements.overrides(method, above, owner))
        .findFirst()
        .map(
            above ->
                declared.equals(element)
                    ? above
                    : place < 0 ? null : above.getParameters().get(place));
  }

  private static Stream<TypeElement> supertypes(TypeElement type) {
    return Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
        .filter(
            above ->
                above.getKind() == TypeKind.DECLARED && !ApiTypes.name(above).startsWith("java."))
        .map(above -> (TypeElement) ((DeclaredType) above).asElement())
        .flatMap(above -> Stream.concat(Stream.of(above), supertypes(above)));
  }

  private static boolean isAnnotated(ExecutableElement method) {
    return Stream.concat(Stream.of(method), method.getParameters().stream())
        .anyMatch(part -> Annotations.strings(part, Declared.ANNOTATION).isPresent());
  }

  /** The accessor for a parameter of a record's canonical constructor. */
  static Optional<Element> component(Element parameter) {
    if (!(parameter.getEnclosingElement() instanceof ExecutableElement constructor)
        || constructor.getKind() != ElementKind.CONSTRUCTOR) {
      return Optional.empty();
    }
    var components = ApiTypes.components(ApiTypes.owner(constructor));
    var parameters = constructor.getParameters();
    int place = parameters.indexOf(parameter);
    boolean canonical =
        place >= 0
            && components.size() == parameters.size()
            && IntStream.range(0, parameters.size())
                .allMatch(
                    i ->
                        components
                            .get(i)
                            .asType()
                            .toString()
                            .equals(parameters.get(i).asType().toString()));
    return canonical ? Optional.ofNullable(components.get(place).getAccessor()) : Optional.empty();
  }
}
