package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.typedmx.codegen.checker.facts.Arithmetic;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Joins;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.State;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows each case that a selector may choose. */
final class Switches {
  private final Walker w;

  Switches(Walker walker) {
    this.w = walker;
  }

  void statement(SwitchTree tree) {
    State before = w.run.state;
    int mark = w.jumps.mark();
    State unmatched = cases(tree.getExpression(), tree.getCases(), Tree.Kind.BREAK);
    w.run.state = w.run.state.join(unmatched).join(w.jumps.arrive(mark, Tree.Kind.BREAK, null));
    w.run.state =
        w.run.state.withPath(w.run.state.guarded, before.certain && w.jumps.mark() == mark);
  }

  Fact expression(SwitchExpressionTree tree) {
    State before = w.run.state;
    int mark = w.jumps.mark();
    cases(tree.getExpression(), tree.getCases(), Tree.Kind.YIELD);
    Fact result = Mark.UNSET;
    for (Jump jump : w.jumps.take(mark, jump -> jump.kind() == Tree.Kind.YIELD)) {
      Fact value = Arithmetic.convert(jump.state().withEnds(jump.value()), w.source.type(tree));
      result = Joins.join(result, value);
      w.run.state = w.run.state.join(jump.state());
    }
    w.conditions.rejoin(before, mark);
    return result;
  }

  /** Returns the state in which no case is chosen. */
  private State cases(ExpressionTree selector, List<? extends CaseTree> cases, Tree.Kind exit) {
    Run run = w.run;
    Fact value = w.evaluate(selector);
    // A pattern would give it a name that is not followed.
    run.escape(value);
    w.library.noteTest(value);
    boolean constant = Arithmetic.isConstant(value);
    CaseTree match = constant ? match(value, cases) : null;
    boolean matched = match != null && cases.stream().noneMatch(Switches::isPattern);
    if (!matched) {
      w.conditions.fork(value);
    }
    State chosen = run.state;
    run.state = State.UNREACHABLE;
    for (CaseTree tree : cases) {
      if (tree == match || !constant || (!matched && takesAnyValue(tree))) {
        run.state = run.state.join(chosen);
      }
      guards(tree).forEach(w.conditions::test);
      body(tree, exit);
    }
    return match != null || cases.stream().anyMatch(Switches::takesAnyValue)
        ? State.UNREACHABLE
        : chosen;
  }

  private void body(CaseTree tree, Tree.Kind exit) {
    if (tree.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
      w.execute(tree.getStatements());
    } else if (tree.getBody() instanceof ExpressionTree result) {
      w.jumps.start(exit, null, result, w.evaluate(result));
    } else {
      w.execute(tree.getBody());
      w.jumps.start(exit, null, tree, UNKNOWN);
    }
  }

  private @Nullable CaseTree match(Fact value, List<? extends CaseTree> cases) {
    for (CaseTree tree : cases) {
      if (tree.getExpressions().stream().map(w::evaluate).anyMatch(value::equals)) {
        return tree;
      }
    }
    return null;
  }

  /** A default, a pattern, or a case of null, which may also be the default. */
  private static boolean takesAnyValue(CaseTree tree) {
    return tree.getExpressions().stream().allMatch(e -> e.getKind() == Tree.Kind.NULL_LITERAL);
  }

  private static boolean isPattern(CaseTree tree) {
    return children(tree).stream().anyMatch(child -> child.getKind().name().contains("PATTERN"));
  }

  private static List<ExpressionTree> guards(CaseTree tree) {
    return children(tree).stream()
        .filter(child -> child != tree.getBody() && !tree.getExpressions().contains(child))
        .filter(ExpressionTree.class::isInstance)
        .map(ExpressionTree.class::cast)
        .toList();
  }

  /** Java 17's API has no methods for the labels and guards of later releases. */
  private static List<Tree> children(CaseTree tree) {
    List<Tree> children = new ArrayList<>();
    tree.accept(
        new TreeScanner<Void, Void>() {
          @Override
          public Void scan(@Nullable Tree child, Void unused) {
            if (child != null) {
              children.add(child);
            }
            return null;
          }
        },
        null);
    return children;
  }
}
