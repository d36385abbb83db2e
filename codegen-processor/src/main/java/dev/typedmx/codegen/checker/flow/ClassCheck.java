package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.calls.Catalogue;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Joins;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Checks one top-level class: first what sets its fields, then its methods. */
public final class ClassCheck {
  private final Source source;
  private final Catalogue catalogue;
  private final ClassFacts facts;
  private final BiConsumer<Tree, Throwable> onFailure;

  private ClassCheck(
      ClassTree tree, Source source, Catalogue catalogue, BiConsumer<Tree, Throwable> onFailure) {
    this.source = source;
    this.catalogue = catalogue;
    this.facts = new ClassFacts(tree, source);
    this.onFailure = onFailure;
  }

  /**
   * Prints the mistakes in a class.
   *
   * @param onFailure is told of a member that the checker itself failed on
   */
  public static void check(
      ClassTree tree, Source source, Catalogue catalogue, BiConsumer<Tree, Throwable> onFailure) {
    ClassCheck check = new ClassCheck(tree, source, catalogue, onFailure);
    List<MethodTree> methods = new ArrayList<>();
    check.construct(tree, methods);
    for (MethodTree method : methods) {
      if (Mentions.api(method, source)) {
        check.follow(method, tree);
      }
    }
  }

  /** Follows what sets the fields of a class and of those inside it, and gathers their methods. */
  private void construct(ClassTree tree, List<MethodTree> methods) {
    List<MethodTree> constructors = new ArrayList<>();
    List<ClassTree> nested = new ArrayList<>();
    for (Tree member : tree.getMembers()) {
      if (member instanceof MethodTree method) {
        (method.getName().contentEquals("<init>") ? constructors : methods).add(method);
      } else if (member instanceof ClassTree inner) {
        nested.add(inner);
      } else {
        settleFields(tree, List.of(member));
      }
    }
    settleFields(tree, constructors);
    for (ClassTree inner : nested) {
      construct(inner, methods);
    }
  }

  /** A final field is known to be what all of these, of which one runs, agree on. */
  private void settleFields(ClassTree tree, List<? extends Tree> alternatives) {
    Element type = source.element(tree);
    Map<Element, Fact> values = new HashMap<>();
    boolean followed = true;
    for (Tree member : alternatives) {
      Run run = follow(member, tree);
      if (run == null || type == null) {
        followed = false;
        continue;
      }
      for (Element field : type.getEnclosedElements()) {
        Fact value = run.get(field);
        if (value != null && value != Mark.UNSET) {
          values.put(field, Joins.join(values.getOrDefault(field, Mark.UNSET), value));
        }
      }
    }
    if (followed) {
      facts.setFinalFields(values);
    }
  }

  /** Null if the checker fails on it. */
  private @Nullable Run follow(Tree member, ClassTree owner) {
    try {
      Walker walker = new Walker(source, catalogue, facts);
      walker.bodies.member(member, owner);
      walker.run.findings.print(source);
      return walker.run;
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      onFailure.accept(member, e);
      return null;
    }
  }
}
