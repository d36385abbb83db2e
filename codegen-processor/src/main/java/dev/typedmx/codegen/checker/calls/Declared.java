package dev.typedmx.codegen.checker.calls;

import dev.typedmx.ArrayType;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Each;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.Sequence;
import dev.typedmx.codegen.checker.state.Annotations;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/**
 * What one {@code @Shaped} says.
 *
 * @param types one for an array, or for each field of a record
 * @param several whether the value, or each of its items, has fields
 * @param ofItems whether it speaks of the items of a dataset or a loader
 * @param fields the names of a record's components
 */
record Declared(List<ArrayType> types, boolean several, boolean ofItems, List<String> fields) {
  static final String ANNOTATION = "dev.typedmx.Shaped";

  private static final Set<String> SOURCES =
      Set.of("dev.typedmx.api.Dataset", "dev.typedmx.api.DataLoader");

  static Optional<Declared> ifWellFormed(Element element) {
    try {
      return of(element);
    } catch (IllegalArgumentException e) {
      // That is reported where it is declared.
      return Optional.empty();
    }
  }

  /** Reads an element's annotation. If it is malformed, the exception says how. */
  static Optional<Declared> of(Element element) {
    return Annotations.strings(element, ANNOTATION).map(texts -> of(texts, typeOf(element)));
  }

  /** That of a variable, or of a method's result. */
  static TypeMirror typeOf(Element element) {
    return element instanceof ExecutableElement method ? method.getReturnType() : element.asType();
  }

  private static Declared of(List<String> texts, TypeMirror type) {
    boolean ofItems = SOURCES.contains(ApiTypes.name(type)) && ApiTypes.arguments(type).size() == 1;
    TypeMirror form = ofItems ? ApiTypes.arguments(type).get(0) : type;
    List<String> fields =
        ApiTypes.isRecordOfArrays(form)
            ? ApiTypes.components(form).stream().map(c -> c.getSimpleName().toString()).toList()
            : List.of();
    boolean anyNumber = ApiTypes.name(form).equals("dev.typedmx.Items");
    if (!ApiTypes.isArray(form) && fields.isEmpty() && !anyNumber) {
      throw new IllegalArgumentException(
          "It describes an NDArray, a Pair or another record of arrays, or a Dataset or a DataLoader of those, but this is "
              + type);
    }
    int count = Math.max(1, anyNumber ? texts.size() : fields.size());
    if (texts.size() != count) {
      throw new IllegalArgumentException(
          "%s takes %s, but it has %s"
              .formatted(
                  ((DeclaredType) form).asElement().getSimpleName(),
                  count == 1 ? "one type" : count + " types, one for each field",
                  texts.size()));
    }
    return new Declared(
        texts.stream().map(ArrayType::parse).toList(), !ApiTypes.isArray(form), ofItems, fields);
  }

  /** What a value has in the place of one of the types. */
  Fact part(Fact value, int place) {
    Fact item = ofItems ? Pipelines.item(value) : value;
    return several ? Containers.entry(item, Int.of(place)) : item;
  }

  /** The words for that place, after the name of the whole. */
  String label(String whole, int place) {
    String field =
        !several ? "" : fields.isEmpty() ? "array " + place + " of " : fields.get(place) + "() of ";
    return field + (ofItems ? "each item of " : "") + whole;
  }

  /** The value whose arrays are these. */
  Fact of(IntFunction<Fact> arrays) {
    Fact item =
        several
            ? new Sequence(IntStream.range(0, types.size()).mapToObj(arrays).toList())
            : arrays.apply(0);
    return ofItems ? new Each(item) : item;
  }
}
