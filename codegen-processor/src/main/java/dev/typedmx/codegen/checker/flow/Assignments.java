package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import dev.typedmx.codegen.checker.state.Source;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Finds the variables that a tree assigns to. */
final class Assignments extends TreeScanner<Void, Void> {
  private final Source source;
  private final List<Element> found = new ArrayList<>();

  private Assignments(Source source) {
    this.source = source;
  }

  static List<Element> in(Tree tree, Source source) {
    Assignments scanner = new Assignments(source);
    scanner.scan(tree, null);
    return scanner.found;
  }

  /** What a tree writes to, if it is an assignment, an increment or a decrement. */
  static @Nullable ExpressionTree target(Tree tree) {
    if (tree instanceof AssignmentTree assignment) {
      return bare(assignment.getVariable());
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      return bare(assignment.getVariable());
    }
    return switch (tree.getKind()) {
      case PREFIX_INCREMENT, POSTFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_DECREMENT ->
          bare(((UnaryTree) tree).getExpression());
      default -> null;
    };
  }

  static ExpressionTree bare(ExpressionTree tree) {
    return tree instanceof ParenthesizedTree inner ? bare(inner.getExpression()) : tree;
  }

  @Override
  public Void scan(@Nullable Tree tree, Void unused) {
    if (tree != null
        && target(tree) instanceof IdentifierTree name
        && source.element(name) instanceof VariableElement variable) {
      found.add(variable);
    }
    return super.scan(tree, null);
  }
}
