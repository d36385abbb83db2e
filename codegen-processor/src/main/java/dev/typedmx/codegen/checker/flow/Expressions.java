package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.SimpleTreeVisitor;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.facts.Arithmetic;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import java.util.Collections;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Gives the value of an expression, and follows its effects. */
final class Expressions extends SimpleTreeVisitor<Fact, Void> {
  /** Of a larger {@code new float[a][b]}, only the first length is followed. */
  private static final long MAX_ROWS = 1024;

  private final Walker w;

  Expressions(Walker walker) {
    super(UNKNOWN);
    this.w = walker;
  }

  @Override
  public Fact visitLiteral(LiteralTree tree, Void unused) {
    return tree.getValue() == null ? Mark.NULL : Arithmetic.constant(tree.getValue());
  }

  @Override
  public Fact visitParenthesized(ParenthesizedTree tree, Void unused) {
    return w.evaluate(tree.getExpression());
  }

  @Override
  public Fact visitTypeCast(TypeCastTree tree, Void unused) {
    return w.evaluate(tree.getExpression(), w.source.type(tree));
  }

  @Override
  public Fact visitIdentifier(IdentifierTree tree, Void unused) {
    return w.source.element(tree) instanceof VariableElement variable
        ? w.variables.read(variable, true, tree)
        : UNKNOWN;
  }

  @Override
  public Fact visitMemberSelect(MemberSelectTree tree, Void unused) {
    if (!(w.source.element(tree) instanceof VariableElement field)) {
      return UNKNOWN;
    }
    Fact receiver = w.evaluate(tree.getExpression());
    if (receiver instanceof JavaArray array && tree.getIdentifier().contentEquals("length")) {
      return array.length();
    }
    w.run.escape(receiver);
    boolean own =
        field.getModifiers().contains(Modifier.STATIC)
            || (tree.getExpression() instanceof IdentifierTree name
                && name.getName().contentEquals("this"));
    return w.variables.read(field, own, tree);
  }

  @Override
  public Fact visitAssignment(AssignmentTree tree, Void unused) {
    ExpressionTree target = Assignments.bare(tree.getVariable());
    evaluateParts(target);
    return assign(target, w.evaluate(tree.getExpression(), w.source.type(target)), tree);
  }

  @Override
  public Fact visitCompoundAssignment(CompoundAssignmentTree tree, Void unused) {
    ExpressionTree target = Assignments.bare(tree.getVariable());
    Tree.Kind operator = Tree.Kind.valueOf(tree.getKind().name().replace("_ASSIGNMENT", ""));
    return update(target, w.evaluate(target), operator, w.evaluate(tree.getExpression()), tree);
  }

  @Override
  public Fact visitUnary(UnaryTree tree, Void unused) {
    ExpressionTree operand = Assignments.bare(tree.getExpression());
    Fact value = w.evaluate(operand);
    Tree.Kind kind = tree.getKind();
    if (Assignments.target(tree) == null) {
      return Arithmetic.convert(Arithmetic.unary(kind, value), w.source.type(tree));
    }
    boolean up = kind == Tree.Kind.PREFIX_INCREMENT || kind == Tree.Kind.POSTFIX_INCREMENT;
    Fact changed = update(operand, value, Tree.Kind.PLUS, Int.of(up ? 1 : -1), tree);
    return kind == Tree.Kind.PREFIX_INCREMENT || kind == Tree.Kind.PREFIX_DECREMENT
        ? changed
        : value;
  }

  @Override
  public Fact visitBinary(BinaryTree tree, Void unused) {
    Tree.Kind kind = tree.getKind();
    if (kind == Tree.Kind.CONDITIONAL_AND || kind == Tree.Kind.CONDITIONAL_OR) {
      return w.conditions.value(tree);
    }
    Fact left = w.evaluate(tree.getLeftOperand());
    Fact right = w.evaluate(tree.getRightOperand());
    if (kind == Tree.Kind.PLUS) {
      w.library.notePrinted(left, tree.getLeftOperand());
      w.library.notePrinted(right, tree.getRightOperand());
    }
    return combine(kind, left, right, w.source.type(tree));
  }

  @Override
  public Fact visitConditionalExpression(ConditionalExpressionTree tree, Void unused) {
    return w.conditions.choose(tree);
  }

  @Override
  public Fact visitSwitchExpression(SwitchExpressionTree tree, Void unused) {
    return w.switches.expression(tree);
  }

  @Override
  public Fact visitInstanceOf(InstanceOfTree tree, Void unused) {
    w.run.escape(w.evaluate(tree.getExpression()));
    return UNKNOWN;
  }

  @Override
  public Fact visitNewArray(NewArrayTree tree, Void unused) {
    if (tree.getInitializers() == null) {
      return allocated(tree.getDimensions().stream().map(w::evaluate).toList(), MAX_ROWS);
    }
    TypeMirror component = ApiTypes.component(w.source.type(tree));
    return JavaArray.of(
        tree.getInitializers().stream().map(e -> w.evaluate(e, component)).toList());
  }

  @Override
  public Fact visitArrayAccess(ArrayAccessTree tree, Void unused) {
    return Containers.entry(w.evaluate(tree.getExpression()), w.evaluate(tree.getIndex()));
  }

  @Override
  public Fact visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    return w.invocations.method(tree);
  }

  @Override
  public Fact visitNewClass(NewClassTree tree, Void unused) {
    return w.invocations.constructor(tree);
  }

  @Override
  public Fact visitLambdaExpression(LambdaExpressionTree tree, Void unused) {
    return w.bodies.lambda(tree);
  }

  @Override
  public Fact visitMemberReference(MemberReferenceTree tree, Void unused) {
    w.library.handOver(w.evaluate(tree.getQualifierExpression()));
    if (tree.getName().contentEquals("close")) {
      w.run.forgetRecordings();
    }
    return UNKNOWN;
  }

  private static Fact allocated(List<Fact> lengths, long maxRows) {
    long rows =
        lengths.get(0) instanceof Int count && count.size().isConstant()
            ? count.size().constant()
            : 0;
    if (lengths.size() == 1 || rows < 1 || rows > maxRows) {
      return new JavaArray(lengths.get(0), null);
    }
    Fact row = allocated(lengths.subList(1, lengths.size()), maxRows / rows);
    return JavaArray.of(Collections.nCopies((int) rows, row));
  }

  private void evaluateParts(ExpressionTree target) {
    if (target instanceof MemberSelectTree field) {
      w.run.escape(w.evaluate(field.getExpression()));
    } else if (target instanceof ArrayAccessTree) {
      w.run.escape(w.evaluate(target));
    }
  }

  private Fact update(
      ExpressionTree target, Fact old, Tree.Kind operator, Fact operand, Tree tree) {
    return assign(target, combine(operator, old, operand, w.source.type(target)), tree);
  }

  private Fact combine(Tree.Kind operator, Fact left, Fact right, TypeMirror type) {
    Fact result = Arithmetic.binary(operator, left, right, type);
    if (result instanceof Unknown
        && (type.getKind() == TypeKind.BOOLEAN || Arithmetic.isIntegral(type))) {
      w.library.noteTest(left);
      w.library.noteTest(right);
    }
    return result;
  }

  private Fact assign(ExpressionTree target, Fact value, Tree tree) {
    if (!(target instanceof ArrayAccessTree)
        && w.source.element(target) instanceof VariableElement variable) {
      w.variables.write(variable, value, tree);
    } else {
      w.library.handOver(value);
    }
    return Containers.shared(value);
  }
}
