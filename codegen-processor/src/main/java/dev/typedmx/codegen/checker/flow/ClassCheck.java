package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.typedmx.codegen.checker.calls.Catalogue;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Joins;
import dev.typedmx.codegen.checker.state.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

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
    List<ClassTree> classes = withNested(tree).toList();
    classes.forEach(check::construction);
    for (ClassTree each : classes) {
      methods(each, false)
          .filter(method -> Mentions.api(method, source))
          .forEach(method -> check.member(method, w -> w.bodies.method(method)));
    }
  }

  private static Stream<ClassTree> withNested(ClassTree tree) {
    return Stream.concat(
        Stream.of(tree),
        tree.getMembers().stream()
            .flatMap(
                member -> member instanceof ClassTree inner ? withNested(inner) : Stream.of()));
  }

  private static Stream<MethodTree> methods(ClassTree tree, boolean constructors) {
    return tree.getMembers().stream()
        .filter(MethodTree.class::isInstance)
        .map(MethodTree.class::cast)
        .filter(method -> method.getName().contentEquals("<init>") == constructors);
  }

  /** A final field is known to be what all the constructors agree on. */
  private void construction(ClassTree tree) {
    Element type = source.element(tree);
    if (type == null) {
      return;
    }
    List<VariableElement> fields = ElementFilter.fieldsIn(type.getEnclosedElements());
    Map<Element, Fact> values = new HashMap<>();
    Consumer<Walker> note =
        w -> {
          for (VariableElement field : fields) {
            Fact value = w.run.get(field);
            if (value != null && value != Mark.UNSET) {
              values.merge(field, value, Joins::join);
            }
          }
        };
    for (Tree member : tree.getMembers()) {
      if (member instanceof VariableTree || member instanceof BlockTree) {
        member(member, w -> initializer(w, type, member, note));
        facts.setFinalFields(values);
        values.clear();
      }
    }
    boolean followed = true;
    for (MethodTree constructor : methods(tree, true).toList()) {
      followed &=
          member(constructor, ((Consumer<Walker>) w -> w.bodies.method(constructor)).andThen(note));
    }
    if (followed) {
      facts.setFinalFields(values);
    }
  }

  private void initializer(Walker w, Element type, Tree member, Consumer<Walker> note) {
    Element field = member instanceof VariableTree ? source.element(member) : null;
    w.run.findings.within(
        field == null ? type : field,
        () -> {
          if (field != null) {
            w.library.contracts.validate(field, member);
          }
          w.execute(member);
          note.accept(w);
          return w;
        });
  }

  private boolean member(Tree member, Consumer<Walker> walk) {
    try {
      Walker walker = new Walker(source, catalogue, facts);
      walk.accept(walker);
      walker.run.findings.print(source);
      return true;
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      onFailure.accept(member, e);
      return false;
    }
  }
}
