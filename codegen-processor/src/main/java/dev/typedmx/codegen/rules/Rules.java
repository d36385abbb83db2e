package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.expressions.BadRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** Finds the rules that generated code carries, and reads each when it is first asked for. */
public final class Rules {
  private static final String ANNOTATION = "dev.typedmx.spi.ShapeRule";
  private static final String OPERATORS = "dev.typedmx.internal.api.Operators";

  private final Map<Element, Optional<Rule>> known = new HashMap<>();

  /** The rule of a generated method. Each has one, though it may tell nothing. */
  public Optional<Rule> of(Element method) {
    Optional<Rule> rule = known.get(method);
    if (rule == null) {
      rule = read(lines(method));
      known.put(method, rule);
    }
    return rule;
  }

  /** The rules of the library's operators, by any of their names, if the API is at hand. */
  public static Function<String, Optional<Rule>> ofOperators(Elements elements) {
    Map<String, Element> constants = new HashMap<>();
    for (TypeElement table : elements.getAllTypeElements(OPERATORS)) {
      for (Element constant : table.getEnclosedElements()) {
        List<String> lines = lines(constant);
        if (!lines.isEmpty()) {
          List<String> fields = List.of(lines.get(0).split("\t", -1));
          fields.subList(1, fields.size()).forEach(name -> constants.put(name, constant));
        }
      }
    }
    Rules rules = new Rules();
    return name -> Optional.ofNullable(constants.get(name)).flatMap(rules::of);
  }

  private static Optional<Rule> read(List<String> lines) {
    try {
      return lines.isEmpty() ? Optional.empty() : Optional.of(Rule.parse(lines));
    } catch (BadRule | IllegalArgumentException e) {
      // A later version wrote it.
      return Optional.empty();
    }
  }

  private static List<String> lines(Element element) {
    List<String> lines = new ArrayList<>();
    for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
      if (annotation.getAnnotationType().asElement() instanceof TypeElement type
          && type.getQualifiedName().contentEquals(ANNOTATION)) {
        for (AnnotationValue value : annotation.getElementValues().values()) {
          for (Object line : value.getValue() instanceof List<?> list ? list : List.of(value)) {
            lines.add(((AnnotationValue) line).getValue().toString());
          }
        }
      }
    }
    return lines;
  }
}
