package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.SimpleTreeVisitor;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.state.State;
import javax.lang.model.element.VariableElement;

/** Follows the simple statements, and hands on the others. */
final class Statements extends SimpleTreeVisitor<Void, Void> {
  private final Walker w;

  Statements(Walker walker) {
    this.w = walker;
  }

  @Override
  public Void visitBlock(BlockTree tree, Void unused) {
    w.execute(tree.getStatements());
    return null;
  }

  @Override
  public Void visitExpressionStatement(ExpressionStatementTree tree, Void unused) {
    w.evaluate(tree.getExpression());
    return null;
  }

  @Override
  public Void visitVariable(VariableTree tree, Void unused) {
    if (w.source.element(tree) instanceof VariableElement variable) {
      ExpressionTree initializer = tree.getInitializer();
      if (initializer == null) {
        w.run.set(variable, Mark.UNSET);
      } else if (tree.getModifiers().getAnnotations().isEmpty()) {
        w.variables.write(variable, w.evaluate(initializer, variable.asType()), tree);
      } else {
        w.run.findings.within(
            variable,
            () -> w.variables.write(variable, w.evaluate(initializer, variable.asType()), tree));
      }
    }
    return null;
  }

  @Override
  public Void visitIf(IfTree tree, Void unused) {
    w.conditions.branch(
        tree.getCondition(),
        () -> w.execute(tree.getThenStatement()),
        () -> w.execute(tree.getElseStatement()));
    return null;
  }

  @Override
  public Void visitAssert(AssertTree tree, Void unused) {
    // Assertions may be off.
    State before = w.run.state;
    w.conditions.test(tree.getCondition());
    w.run.state = before.join(w.run.state);
    return null;
  }

  @Override
  public Void visitSynchronized(SynchronizedTree tree, Void unused) {
    w.evaluate(tree.getExpression());
    w.execute(tree.getBlock());
    return null;
  }

  @Override
  public Void visitLabeledStatement(LabeledStatementTree tree, Void unused) {
    int mark = w.jumps.mark();
    w.loops.label(tree);
    w.execute(tree.getStatement());
    w.run.state = w.run.state.join(w.jumps.arrive(mark, Tree.Kind.BREAK, tree.getLabel()));
    return null;
  }

  @Override
  public Void visitBreak(BreakTree tree, Void unused) {
    w.jumps.start(Tree.Kind.BREAK, tree.getLabel(), tree, UNKNOWN);
    return null;
  }

  @Override
  public Void visitContinue(ContinueTree tree, Void unused) {
    w.jumps.start(Tree.Kind.CONTINUE, tree.getLabel(), tree, UNKNOWN);
    return null;
  }

  @Override
  public Void visitYield(YieldTree tree, Void unused) {
    w.jumps.start(Tree.Kind.YIELD, null, tree, w.evaluate(tree.getValue()));
    return null;
  }

  @Override
  public Void visitReturn(ReturnTree tree, Void unused) {
    ExpressionTree result = tree.getExpression();
    w.bodies.giveBack(tree, result == null ? UNKNOWN : w.evaluate(result));
    return null;
  }

  @Override
  public Void visitThrow(ThrowTree tree, Void unused) {
    w.evaluate(tree.getExpression());
    w.run.state = State.UNREACHABLE;
    return null;
  }

  @Override
  public Void visitWhileLoop(WhileLoopTree tree, Void unused) {
    w.loops.whileLoop(tree);
    return null;
  }

  @Override
  public Void visitDoWhileLoop(DoWhileLoopTree tree, Void unused) {
    w.loops.doLoop(tree);
    return null;
  }

  @Override
  public Void visitForLoop(ForLoopTree tree, Void unused) {
    w.loops.forLoop(tree);
    return null;
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void unused) {
    w.loops.forEach(tree);
    return null;
  }

  @Override
  public Void visitSwitch(SwitchTree tree, Void unused) {
    w.switches.statement(tree);
    return null;
  }

  @Override
  public Void visitTry(TryTree tree, Void unused) {
    w.tries.follow(tree);
    return null;
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    w.bodies.localClass(tree);
    return null;
  }
}
