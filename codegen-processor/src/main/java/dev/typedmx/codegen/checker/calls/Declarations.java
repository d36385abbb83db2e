package dev.typedmx.codegen.checker.calls;

import dev.typedmx.codegen.checker.state.Annotations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Finds the {@code @Shaped} that holds for an element: its own, or else one that it inherits. */
final class Declarations {
  private Declarations() {}

  static Optional<Declared> find(Element element, Elements elements) {
    if (!ApiTypes.isMentionedIn(Declared.typeOf(element))
        && !ApiTypes.isRecordOfArrays(Declared.typeOf(element))) {
      return Optional.empty();
    }
    // A canonical constructor that is written out does not get its components' annotations.
    Element holder = isAnnotated(element) ? element : component(element).orElse(null);
    holder = holder != null ? holder : inherited(element, elements);
    return holder != null && isAnnotated(holder) ? Declared.ifWellFormed(holder) : Optional.empty();
  }

  /** The same place in a method that is overridden. The names of two methods are never mixed. */
  private static @Nullable Element inherited(Element element, Elements elements) {
    boolean isResult = element instanceof ExecutableElement;
    if (!((isResult ? element : element.getEnclosingElement()) instanceof ExecutableElement method)
        || method.getKind() != ElementKind.METHOD
        || declaresAny(method)) {
      return null;
    }
    TypeElement owner = (TypeElement) ApiTypes.owner(method).asElement();
    int place = method.getParameters().indexOf(element);
    for (TypeElement type : supertypes(owner)) {
      for (ExecutableElement above : ElementFilter.methodsIn(type.getEnclosedElements())) {
        if (elements.overrides(method, above, owner) && declaresAny(above)) {
          return isResult ? above : place < 0 ? null : above.getParameters().get(place);
        }
      }
    }
    return null;
  }

  /** Those outside the JDK, nearest first. */
  private static List<TypeElement> supertypes(TypeElement type) {
    List<TypeMirror> direct = new ArrayList<>(type.getInterfaces());
    direct.add(0, type.getSuperclass());
    List<TypeElement> all = new ArrayList<>();
    for (TypeMirror above : direct) {
      if (above.getKind() == TypeKind.DECLARED && !ApiTypes.name(above).startsWith("java.")) {
        TypeElement declaration = (TypeElement) ((DeclaredType) above).asElement();
        all.add(declaration);
        all.addAll(supertypes(declaration));
      }
    }
    return all;
  }

  private static boolean declaresAny(ExecutableElement method) {
    boolean any = isAnnotated(method);
    for (Element parameter : method.getParameters()) {
      any |= isAnnotated(parameter);
    }
    return any;
  }

  private static boolean isAnnotated(Element element) {
    return Annotations.strings(element, Declared.ANNOTATION).isPresent();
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
    boolean canonical = place >= 0 && components.size() == parameters.size();
    for (int i = 0; canonical && i < parameters.size(); i++) {
      canonical =
          components.get(i).asType().toString().equals(parameters.get(i).asType().toString());
    }
    return canonical ? Optional.ofNullable(components.get(place).getAccessor()) : Optional.empty();
  }
}
