package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.ClassTree;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.state.Source;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** What the members of one top-level class know of each other. */
final class ClassFacts {
  private final ClassTree tree;
  private final Source source;
  private final Map<Element, Fact> finalFields = new HashMap<>();
  private @Nullable Set<Element> exposedArrays;

  ClassFacts(ClassTree tree, Source source) {
    this.tree = tree;
    this.source = source;
  }

  Fact finalField(Element field) {
    return finalFields.getOrDefault(field, UNKNOWN);
  }

  void setFinalFields(Map<Element, Fact> values) {
    finalFields.putAll(values);
  }

  /** What stays true of a value while this variable has it. */
  Fact kept(VariableElement variable, Fact value) {
    if (!staysUnchanged(variable, value)) {
      return Containers.shared(value);
    }
    // A row may be written to under another name, but it keeps its length.
    return ApiTypes.isFlat(variable.asType())
        ? value
        : value.withParts(value.parts().stream().map(Containers::shared).toList());
  }

  /** Whether a value is a Java array whose entries nothing replaces while this variable has it. */
  private boolean staysUnchanged(VariableElement variable, Fact value) {
    if (!(value instanceof JavaArray array)
        || array.entries() == null
        || !(ApiTypes.isFlat(variable.asType())
            || ApiTypes.innermost(variable.asType()).getKind().isPrimitive())
        || (variable.getKind() == ElementKind.FIELD
            && !variable.getModifiers().contains(Modifier.PRIVATE))) {
      return false;
    }
    if (exposedArrays == null) {
      exposedArrays = ExposedArrays.in(tree, source);
    }
    return !exposedArrays.contains(variable);
  }
}
