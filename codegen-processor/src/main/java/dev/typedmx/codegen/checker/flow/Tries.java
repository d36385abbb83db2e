package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.CatchTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ScopeRef;
import dev.typedmx.codegen.checker.facts.Life;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.UnionType;

/** Follows {@code try}: its resources close on each way out, and its handlers start anywhere. */
final class Tries {
  /** What a wrong shape, a wrong dtype or a closed array throws. */
  private static final Set<String> FAILURES =
      Set.of(
          "dev.typedmx.MXNetException",
          "dev.typedmx.api.LoadException",
          "java.lang.IllegalArgumentException",
          "java.lang.IllegalStateException",
          "java.lang.IndexOutOfBoundsException");

  private static final Set<String> CATCH_ALLS =
      Set.of("java.lang.RuntimeException", "java.lang.Exception", "java.lang.Throwable");

  private record Resource(Fact value, String name) {}

  private final Walker w;

  Tries(Walker walker) {
    this.w = walker;
  }

  void follow(TryTree tree) {
    Run run = w.run;
    State before = run.state;
    int changes = run.mark();
    int jumps = w.jumps.mark();
    boolean expected = tree.getCatches().stream().anyMatch(this::expectsFailure);
    State end = expected ? run.findings.silently(() -> body(tree)) : body(tree);
    if (!tree.getCatches().isEmpty()) {
      run.rewind(before.uncertain(), changes);
      State thrown = run.state;
      for (CatchTree handler : tree.getCatches()) {
        run.state = thrown;
        if (w.source.element(handler.getParameter()) instanceof VariableElement exception) {
          run.set(exception, UNKNOWN);
        }
        w.execute(handler.getBlock());
        end = end.join(run.state);
      }
    }
    if (tree.getFinallyBlock() != null) {
      run.rewind(before, changes);
      int passing = w.jumps.mark();
      int mark = run.mark();
      w.execute(tree.getFinallyBlock());
      State blockEnd = run.state;
      w.jumps.pass(jumps, passing, path -> run.afterFinally(path, blockEnd, mark));
      end = run.afterFinally(end, blockEnd, mark);
    }
    run.state = end;
  }

  private State body(TryTree tree) {
    List<Resource> resources = new ArrayList<>();
    for (Tree resource : tree.getResources()) {
      if (resource instanceof VariableTree declaration) {
        w.execute(declaration);
        if (w.source.element(declaration) instanceof VariableElement variable) {
          resources.add(
              new Resource(
                  w.variables.read(variable, true, declaration), declaration.getName().toString()));
        }
      } else {
        resources.add(new Resource(w.evaluate(resource), resource.toString()));
      }
    }
    for (Resource resource : resources) {
      if (resource.value instanceof ScopeRef scope) {
        scope.life().isResource = true;
      }
    }
    int mark = w.jumps.mark();
    w.execute(tree.getBlock());
    State end = w.run.state;
    w.jumps.pass(mark, w.jumps.mark(), path -> close(tree, resources, path));
    return close(tree, resources, end);
  }

  private State close(TryTree tree, List<Resource> resources, State path) {
    w.run.state = path;
    resources.forEach(
        resource ->
            w.library.close(
                resource.value,
                new Life.End(resource.name, tree, resource.value instanceof ScopeRef)));
    return w.run.state;
  }

  /** A catch-all that only throws again does not expect any failure in particular. */
  private boolean expectsFailure(CatchTree handler) {
    TypeMirror caught = w.source.type(handler.getParameter().getType());
    List<? extends StatementTree> statements = handler.getBlock().getStatements();
    boolean rethrows =
        !statements.isEmpty() && statements.get(statements.size() - 1) instanceof ThrowTree;
    return (caught instanceof UnionType union ? union.getAlternatives() : List.of(caught))
        .stream()
            .map(ApiTypes::name)
            .anyMatch(name -> FAILURES.contains(name) || (CATCH_ALLS.contains(name) && !rethrows));
  }
}
