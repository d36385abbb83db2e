package dev.typedmx.codegen.checker.calls;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.ScopeRef;
import dev.typedmx.codegen.checker.facts.Life;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import org.jspecify.annotations.Nullable;

/** Gives new arrays their owner, and objects to the use of what is closed. */
final class Lifetimes {
  private final Run run;

  Lifetimes(Run run) {
    this.run = run;
  }

  /** A new array of a scope. */
  ArrayFact made(Invocation call, Fact scope, Array type) {
    return new ArrayFact(type, call.origin(), run.newLifetime(call.tree(), scope));
  }

  /** The same fact, about new arrays of a scope. */
  Fact owned(Invocation call, Fact scope, Fact result) {
    return result.mapArrays(array -> array.with(run.newLifetime(call.tree(), scope)));
  }

  void handOver(Fact fact) {
    run.escape(fact);
    if (fact instanceof ScopeRef scope && scope.life().mayRecord && !scope.life().isResource) {
      run.forgetRecordings();
    }
  }

  void close(Fact fact, Life.End end) {
    Life life =
        fact instanceof ScopeRef scope
            ? scope.life()
            : fact instanceof ArrayFact array ? array.lifetime().self() : null;
    if (life != null) {
      run.close(life, end);
    }
  }

  /** For a call that reads its receiver, and all of its arguments. */
  void checkUse(Invocation call) {
    checkOpen(call.receiver(), call.target(), call.tree());
    checkArguments(call);
  }

  void checkArguments(Invocation call) {
    for (int i = 0; i < call.arguments().size(); i++) {
      checkArgument(call, i);
    }
  }

  void checkArgument(Invocation call, int place) {
    boolean single = place < call.trees().size() && !(call.argument(place) instanceof JavaArray);
    checkOpen(call.argument(place), single ? call.trees().get(place) : null, call.tree());
  }

  void checkOpen(Fact fact, @Nullable Tree written, Tree at) {
    Life.End end = fact instanceof ScopeRef scope ? run.state.endOf(scope.life()) : null;
    if (end != null) {
      report(at, "a scope is used after %s closed %s".formatted(place(end), end.name()));
    }
    checkArrays(fact, written, at, "%s is used after %s closed %s");
  }

  void checkReturned(Fact fact, Tree statement) {
    Tree written = statement instanceof ReturnTree result ? result.getExpression() : null;
    checkArrays(fact, written, statement, "%s is returned, but %s closes %s first");
  }

  private void checkArrays(Fact fact, @Nullable Tree written, Tree at, String format) {
    for (ArrayFact array : fact.arrays()) {
      Life.End end = run.state.endOf(array);
      if (end != null) {
        String name =
            written instanceof IdentifierTree variable && fact instanceof ArrayFact
                ? variable.getName().toString()
                : "an array";
        String origin = Values.origin(run, array);
        String subject = origin.isEmpty() ? name : name + " (" + origin + ")";
        report(
            at,
            end.ofScope()
                ? format
                        .formatted(subject, place(end), "its scope, " + end.name() + ",")
                        .replaceFirst(",$", "")
                    + ". Let an outer scope adopt it."
                : format.formatted(subject, place(end), "it"));
        return;
      }
    }
  }

  /** For a call that runs operators in a scope. */
  void checkRecorded(Invocation call, Fact scope) {
    if (scope instanceof ScopeRef outer && !outer.life().mayRecord) {
      run.recordingInside(outer.life())
          .ifPresent(
              opened ->
                  report(
                      call.tree(),
                      "%s is called on an outer scope inside the recording of line %s, which would miss it. Call it on the recording scope, or on that one's paused()."
                          .formatted(call.name(), run.source.line(opened))));
    }
  }

  private String place(Life.End end) {
    return (end.where() instanceof TryTree ? "the try" : "the close()")
        + " on line "
        + run.source.line(end.where());
  }

  private void report(Tree at, String text) {
    run.report(Finding.Tag.SCOPE, at, text);
  }
}
