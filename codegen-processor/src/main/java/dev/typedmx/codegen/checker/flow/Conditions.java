package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.typedmx.codegen.checker.facts.Bits;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Bool;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import dev.typedmx.codegen.checker.facts.Joins;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.State;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Splits a path at a condition. A side that constants rule out is unreachable. */
final class Conditions {
  private final Walker w;

  Conditions(Walker walker) {
    this.w = walker;
  }

  /** Goes on where a condition is true, and returns the state in which it is false. */
  State test(ExpressionTree condition) {
    Run run = w.run;
    if (condition instanceof ParenthesizedTree inner) {
      return test(inner.getExpression());
    }
    if (condition instanceof UnaryTree not && not.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
      return swap(test(not.getExpression()));
    }
    if (condition instanceof BinaryTree and && and.getKind() == Tree.Kind.CONDITIONAL_AND) {
      State leftFalse = test(and.getLeftOperand());
      return leftFalse.join(test(and.getRightOperand()));
    }
    if (condition instanceof BinaryTree or && or.getKind() == Tree.Kind.CONDITIONAL_OR) {
      State leftTrue = swap(test(or.getLeftOperand()));
      State bothFalse = test(or.getRightOperand());
      run.state = leftTrue.join(run.state);
      return bothFalse;
    }
    Fact value = w.evaluate(condition);
    if (value instanceof Bool known) {
      return known.value() ? State.UNREACHABLE : swap(State.UNREACHABLE);
    }
    fork(value);
    return run.state;
  }

  /** Enters code that runs only for some of the values which this one may be. */
  void fork(Fact value) {
    w.run.state = w.run.state.withPath(w.run.state.guarded || value.isMeasured(), false);
  }

  /** Follows both sides of a condition, and goes on with what they agree on. */
  void branch(ExpressionTree condition, Runnable whenTrue, Runnable whenFalse) {
    State before = w.run.state;
    int mark = w.jumps.mark();
    State otherwise = test(condition);
    whenTrue.run();
    State first = swap(otherwise);
    whenFalse.run();
    boolean bothArrive = first.isReachable() && w.run.state.isReachable();
    w.run.state = first.join(w.run.state);
    if (bothArrive) {
      rejoin(before, mark);
    }
  }

  /** After all the paths from a fork have met again, its condition no longer matters. */
  void rejoin(State before, int mark) {
    w.run.state = w.run.state.withPath(before.guarded, before.certain && w.jumps.mark() == mark);
  }

  /** The value of {@code a ? b : c}. */
  Fact choose(ConditionalExpressionTree tree) {
    TypeMirror type = w.source.type(tree);
    List<Fact> sides = new ArrayList<>();
    branch(
        tree.getCondition(),
        () -> sides.add(w.evaluate(tree.getTrueExpression(), type)),
        () -> sides.add(w.evaluate(tree.getFalseExpression(), type)));
    return Joins.join(sides.get(0), sides.get(1));
  }

  /** The value of {@code a && b} or {@code a || b}. */
  Fact value(BinaryTree tree) {
    State before = w.run.state;
    State no = test(tree);
    State yes = w.run.state;
    w.run.state = yes.join(no).withPath(before.guarded, before.certain);
    if (yes.isReachable() != no.isReachable()) {
      return new Bool(yes.isReachable());
    }
    return new Unknown(Bits.NONE, yes.guarded || no.guarded);
  }

  private State swap(State next) {
    State current = w.run.state;
    w.run.state = next;
    return current;
  }
}
