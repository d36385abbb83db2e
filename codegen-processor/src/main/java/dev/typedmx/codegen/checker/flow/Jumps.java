package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** The jumps that are under way. Each statement that can be their target takes its own. */
final class Jumps {
  private final Run run;
  private final List<Jump> pending = new ArrayList<>();

  Jumps(Run run) {
    this.run = run;
  }

  /** Leaves the current point. */
  void start(Tree.Kind kind, @Nullable Name label, Tree statement, Fact value) {
    if (run.state.isReachable()) {
      pending.add(new Jump(kind, label, statement, run.state, value));
    }
    run.state = State.UNREACHABLE;
  }

  int mark() {
    return pending.size();
  }

  /** Removes and returns some of those since a mark. */
  List<Jump> take(int mark, Predicate<Jump> arrives) {
    List<Jump> recent = pending.subList(mark, pending.size());
    List<Jump> taken = recent.stream().filter(arrives).toList();
    recent.removeIf(arrives);
    return taken;
  }

  /** The state in which the breaks or continues since a mark, with a label or with none, arrive. */
  State arrive(int mark, Tree.Kind kind, @Nullable Name label) {
    return take(mark, jump -> jump.kind() == kind && Objects.equals(jump.label(), label)).stream()
        .map(Jump::state)
        .reduce(State.UNREACHABLE, State::join);
  }

  /** Changes the states of those from one mark up to another, as they pass out of a {@code try}. */
  void pass(int from, int to, UnaryOperator<State> change) {
    pending.subList(from, to).replaceAll(jump -> jump.with(change.apply(jump.state())));
  }
}
