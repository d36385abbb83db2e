package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.state.State;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/**
 * A path that has left its statement, and not yet arrived.
 *
 * @param statement a break, continue, yield or return; or the expression that is a lambda's body
 * @param value what it yields or returns
 */
record Jump(Tree.Kind kind, @Nullable Name label, Tree statement, State state, Fact value) {
  Jump with(State changed) {
    return new Jump(kind, label, statement, changed, value);
  }
}
