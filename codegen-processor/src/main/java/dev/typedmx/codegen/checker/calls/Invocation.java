package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.ExpressionTree;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A call of a method or a constructor.
 *
 * @param type that of the result
 * @param target the expression before the dot
 * @param trees the arguments as they are written
 * @param arguments one for each parameter, so with varargs as one Java array
 */
public record Invocation(
    ExpressionTree tree,
    ExecutableElement method,
    TypeMirror type,
    @Nullable ExpressionTree target,
    Fact receiver,
    List<? extends ExpressionTree> trees,
    List<Fact> arguments) {
  /** A constructor has its class's. */
  String name() {
    Element named = isConstructor() ? ApiTypes.owner(method).asElement() : method;
    return named.getSimpleName().toString();
  }

  boolean isConstructor() {
    return method.getKind() == ElementKind.CONSTRUCTOR;
  }

  /** The qualified name of the class that declares the method. */
  String owner() {
    return ApiTypes.name(ApiTypes.owner(method));
  }

  Fact argument(int place) {
    return place < arguments.size() ? arguments.get(place) : UNKNOWN;
  }

  TypeMirror parameterType(int place) {
    return method.getParameters().get(place).asType();
  }

  /** The first argument whose parameter has one of our types, by its simple name. */
  Optional<Fact> argumentOf(String simpleName) {
    for (int i = 0; i < arguments.size(); i++) {
      if (ApiTypes.name(parameterType(i)).endsWith("." + simpleName)) {
        return Optional.of(arguments.get(i));
      }
    }
    return Optional.empty();
  }

  /** The arguments and the receiver. */
  List<Fact> operands() {
    List<Fact> operands = new ArrayList<>(arguments);
    operands.add(receiver);
    return operands;
  }

  Origin origin() {
    return new Origin(name(), tree);
  }

  Invocation with(UnaryOperator<Fact> change) {
    List<Fact> changed = arguments.stream().map(change).toList();
    return new Invocation(tree, method, type, target, change.apply(receiver), trees, changed);
  }
}
