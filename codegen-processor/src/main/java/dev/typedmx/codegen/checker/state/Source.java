package dev.typedmx.codegen.checker.state;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** One file that javac has attributed. */
public final class Source {
  public final Elements elements;
  public final Types types;
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final TreePath root;

  public Source(JavacTask task, CompilationUnitTree unit) {
    this.elements = task.getElements();
    this.types = task.getTypes();
    this.trees = Trees.instance(task);
    this.unit = unit;
    this.root = new TreePath(unit);
  }

  /** What a tree declares or names. */
  public @Nullable Element element(Tree tree) {
    // Of an attributed tree, javac reads only the leaf.
    return trees.getElement(new TreePath(root, tree));
  }

  public TypeMirror type(Tree tree) {
    TypeMirror type = trees.getTypeMirror(new TreePath(root, tree));
    return type == null ? types.getNoType(TypeKind.NONE) : type;
  }

  /** For a call in a chain of several lines, that of its own name. */
  public long line(Tree tree) {
    SourcePositions positions = trees.getSourcePositions();
    long end =
        tree instanceof MethodInvocationTree call
            ? positions.getEndPosition(unit, call.getMethodSelect())
            : Diagnostic.NOPOS;
    return unit.getLineMap().getLineNumber(end > 0 ? end : positions.getStartPosition(unit, tree));
  }

  public void print(Diagnostic.Kind kind, String message, Tree tree) {
    // The caret then stands at the method's name.
    Tree at = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : tree;
    trees.printMessage(kind, message, at, unit);
  }
}
