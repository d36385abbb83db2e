package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.state.Source;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Finds the variables whose Java array may be written to, or be known by another name. */
final class ExposedArrays extends TreeScanner<Void, Void> {
  private final Source source;
  private final Set<Element> exposed = new HashSet<>();

  /** Uses that only read, and element accesses that write. A parent comes before its children. */
  private final Set<Tree> reads = new HashSet<>();

  private final Set<Tree> writes = new HashSet<>();

  private ExposedArrays(Source source) {
    this.source = source;
  }

  static Set<Element> in(Tree tree, Source source) {
    ExposedArrays scanner = new ExposedArrays(source);
    scanner.scan(tree, null);
    return scanner.exposed;
  }

  @Override
  public Void scan(@Nullable Tree tree, Void unused) {
    if (tree == null) {
      return null;
    }
    ExpressionTree target = Assignments.target(tree);
    if (target instanceof ArrayAccessTree) {
      writes.add(target);
    } else if (tree instanceof ArrayAccessTree access && !writes.contains(tree)) {
      reads.add(access.getExpression());
    } else if (tree instanceof EnhancedForLoopTree loop) {
      reads.add(loop.getExpression());
    } else if (tree instanceof MemberSelectTree select) {
      // The members of an array all leave it alone.
      reads.add(select.getExpression());
    } else if (tree instanceof MethodInvocationTree call && onlyReads(call)) {
      reads.addAll(call.getArguments());
    }
    if ((tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
        && !reads.contains(tree)
        && source.element(tree) instanceof VariableElement variable
        && variable.asType().getKind() == TypeKind.ARRAY) {
      exposed.add(variable);
    }
    return super.scan(tree, null);
  }

  private boolean onlyReads(MethodInvocationTree call) {
    return source.element(call) instanceof ExecutableElement method
        && ApiTypes.copiesArguments(method);
  }
}
