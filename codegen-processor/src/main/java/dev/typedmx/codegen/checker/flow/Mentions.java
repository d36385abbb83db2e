package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.state.Source;
import org.jspecify.annotations.Nullable;

/** The quick look that spares most code the checker. */
public final class Mentions extends TreeScanner<Void, Void> {
  private final Source source;
  private boolean found;

  private Mentions(Source source) {
    this.source = source;
  }

  /** Whether a name or a call in a tree has one of TypedMX's types. */
  public static boolean api(Tree tree, Source source) {
    Mentions scanner = new Mentions(source);
    scanner.scan(tree, null);
    return scanner.found;
  }

  @Override
  public Void scan(@Nullable Tree tree, Void unused) {
    if (tree instanceof IdentifierTree
        || tree instanceof MemberSelectTree
        || tree instanceof MethodInvocationTree) {
      found = found || ApiTypes.isOurs(source.type(tree));
    }
    return found ? null : super.scan(tree, null);
  }
}
