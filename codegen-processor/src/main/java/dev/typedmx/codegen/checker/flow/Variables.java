package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.calls.Library;
import dev.typedmx.codegen.checker.facts.Arithmetic;
import dev.typedmx.codegen.checker.facts.Bits;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.facts.Names;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Reads and writes locals and fields. Of fields, only final and annotated ones are known. */
final class Variables {
  private final Run run;
  private final Library library;
  private final ClassFacts facts;

  /** A final field is the same scope at each read. */
  private final Map<Element, Fact> scopeFields = new HashMap<>();

  Variables(Run run, Library library, ClassFacts facts) {
    this.run = run;
    this.library = library;
    this.facts = facts;
  }

  /**
   * The value of a variable.
   *
   * @param own whether a field is static, or belongs to {@code this}
   */
  Fact read(VariableElement variable, boolean own, Tree tree) {
    Object constant = variable.getConstantValue();
    if (constant != null) {
      return Arithmetic.convert(Arithmetic.constant(constant), variable.asType());
    }
    if (variable.getKind() == ElementKind.ENUM_CONSTANT) {
      return new Constant(variable.getSimpleName().toString());
    }
    Fact value = own ? run.get(variable) : null;
    if (variable.getKind() != ElementKind.FIELD) {
      return value == null || value == Mark.UNSET ? UNKNOWN : value;
    }
    if (own && isFinal(variable) && ApiTypes.isScope(variable.asType())) {
      return scopeFields.computeIfAbsent(variable, unused -> library.someScope());
    }
    Fact known = value == null || value == Mark.UNSET ? facts.finalField(variable) : value;
    return library.contracts.field(variable, known, tree);
  }

  /** Returns what is then known of the variable. */
  Fact write(VariableElement variable, Fact value, Tree tree) {
    Fact kept = facts.kept(variable, value);
    if (kept != value) {
      run.escape(value);
    }
    if (variable.getKind() == ElementKind.FIELD) {
      library.contracts.checkField(variable, value, tree);
      library.handOver(value);
      if (isFinal(variable)) {
        run.set(
            variable, Containers.detached(run.hasNames ? Names.blanked(kept, name -> true) : kept));
      }
      return kept;
    }
    if (kept instanceof Unknown && ApiTypes.isScope(variable.asType())) {
      kept = library.someScope();
    } else if (kept instanceof Unknown unknown && ApiTypes.isArray(variable.asType())) {
      kept =
          new ArrayFact(
              Array.ANY, null, new Lifetime(unknown.sites(), run.newLife(null, false), null, null));
    }
    run.set(variable, kept);
    return kept;
  }

  /** Notes what {@code expect} has shown of the local that it was called on. */
  void refine(ExpressionTree tree, ArrayFact array) {
    if (tree instanceof IdentifierTree
        && run.source.element(tree) instanceof VariableElement variable
        && variable.getKind() != ElementKind.FIELD) {
      run.set(variable, array);
    }
  }

  /** Its arrays can no longer be told from any others. */
  void forget(Element variable) {
    Fact value = run.get(variable);
    if (value != null) {
      library.noteTest(value);
      run.escape(value);
      run.set(variable, new Unknown(Bits.NONE, value.isMeasured()));
    }
  }

  private static boolean isFinal(VariableElement variable) {
    return variable.getModifiers().contains(Modifier.FINAL);
  }
}
