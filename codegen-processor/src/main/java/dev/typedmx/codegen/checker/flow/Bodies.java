package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.OptionsRef;
import dev.typedmx.codegen.checker.facts.Fact.Setters;
import dev.typedmx.codegen.checker.facts.Joins;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Follows the bodies of methods and lambdas, from their parameters to what they return. */
final class Bodies {
  private final Walker w;

  /** The method whose body is being followed; null in a lambda or an initializer. */
  private @Nullable ExecutableElement method;

  Bodies(Walker walker) {
    this.w = walker;
  }

  /** Leaves the state in which a method, a field's declaration or an initializer ends. */
  void member(Tree member, ClassTree owner) {
    Element element = w.source.element(member instanceof BlockTree ? owner : member);
    w.run.findings.within(
        element,
        () -> {
          if (element != null) {
            w.library.contracts.validate(element, member);
          }
          if (member instanceof MethodTree tree && element instanceof ExecutableElement declared) {
            bind(tree.getParameters(), List.of());
            return follow(declared, tree.getBody());
          }
          w.execute(member);
          return UNKNOWN;
        });
  }

  void giveBack(Tree statement, Fact value) {
    if (method != null) {
      w.library.contracts.checkResult(method, value, statement);
    }
    w.jumps.start(Tree.Kind.RETURN, null, statement, value);
  }

  /** A lambda that is no argument of a call, or one that sets options. */
  Fact lambda(LambdaExpressionTree tree) {
    if (!setsOptions(tree)) {
      w.library.handOver(apply(tree, List.of()));
      return UNKNOWN;
    }
    OptionsRef options = new OptionsRef(tree, w.run.site(tree), w.run.depth + 1);
    List<Fact> set = new ArrayList<>();
    aside(
        () -> {
          w.run.set(tree, new Setters(Map.of()));
          enter(tree, List.of(options));
          set.add(Objects.requireNonNullElse(w.run.get(tree), UNKNOWN));
        });
    if (set.get(0) instanceof Setters setters && !w.run.hasEscaped(options.sites())) {
      return setters;
    }
    w.run.escape(set.get(0));
    return UNKNOWN;
  }

  boolean setsOptions(LambdaExpressionTree tree) {
    return tree.getParameters().size() == 1
        && w.source.element(tree.getParameters().get(0)) instanceof VariableElement parameter
        && ApiTypes.isOptions(parameter.asType());
  }

  /** What a lambda returns for some arguments. Those that are left out are unknown. */
  Fact apply(LambdaExpressionTree tree, List<Fact> arguments) {
    List<Fact> result = new ArrayList<>();
    aside(() -> result.add(enter(tree, arguments)));
    return result.get(0);
  }

  private Fact enter(LambdaExpressionTree tree, List<Fact> arguments) {
    bind(tree.getParameters(), arguments);
    return follow(null, tree.getBody());
  }

  private void bind(List<? extends VariableTree> parameters, List<Fact> arguments) {
    for (int i = 0; i < parameters.size(); i++) {
      VariableTree parameter = parameters.get(i);
      if (w.source.element(parameter) instanceof VariableElement variable) {
        Fact given = i < arguments.size() ? arguments.get(i) : UNKNOWN;
        w.library.contracts.validate(variable, parameter);
        w.variables.write(
            variable, w.library.contracts.parameter(variable, given, parameter), parameter);
      }
    }
  }

  void localClass(ClassTree tree) {
    for (Tree member : tree.getMembers()) {
      aside(() -> member(member, tree));
    }
  }

  /** Follows code that may run later, or never. */
  private void aside(Runnable code) {
    Run run = w.run;
    State before = run.state;
    int mark = run.mark();
    run.state = before.later();
    run.depth++;
    code.run();
    run.depth--;
    run.rewind(before, mark);
  }

  private Fact follow(@Nullable ExecutableElement owner, @Nullable Tree body) {
    ExecutableElement outer = method;
    method = owner;
    int mark = w.jumps.mark();
    if (body instanceof ExpressionTree expression) {
      w.jumps.start(Tree.Kind.RETURN, null, expression, w.evaluate(expression));
    } else {
      w.execute(body);
    }
    Fact result = Mark.UNSET;
    State end = w.run.state;
    for (Jump jump : w.jumps.take(mark, jump -> true)) {
      w.run.state = jump.state();
      if (jump.statement() instanceof ReturnTree) {
        w.library.noteReturned(jump.value(), jump.statement());
      }
      if (owner != null) {
        // A local class's method hands what it captured to unknown callers.
        w.run.escape(jump.value());
      }
      result = Joins.join(result, jump.value());
      end = end.join(jump.state());
    }
    w.run.state = end;
    method = outer;
    return result == Mark.UNSET ? UNKNOWN : result;
  }
}
