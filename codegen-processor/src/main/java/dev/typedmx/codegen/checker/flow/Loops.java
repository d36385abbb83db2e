package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.facts.Arithmetic;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.State;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Follows a loop until what is known at its head holds for every pass. */
final class Loops {
  /** Inside this many loops that carry arrays, one more forgets them, which bounds the time. */
  private static final int MAX_NESTING = 3;

  /** After this many passes that each lose something, all that the loop assigns is forgotten. */
  private static final int MAX_PASSES = 4;

  /** What is forgotten cannot change again, so only a fault could take this many. */
  private static final int GIVE_UP = 100;

  private static final int PROBES = 2;

  /**
   * The parts of any loop.
   *
   * @param test given whether a pass is behind it, goes into the body and returns the state that
   *     leaves
   * @param update follows the body, and any {@code continue}
   */
  private record Loop(
      StatementTree tree, Function<Boolean, State> test, Runnable body, Runnable update) {}

  private final Walker w;
  private final Map<Tree, Name> labels = new HashMap<>();
  private int nesting;

  Loops(Walker walker) {
    this.w = walker;
  }

  void label(LabeledStatementTree tree) {
    labels.put(tree.getStatement(), tree.getLabel());
  }

  void whileLoop(WhileLoopTree tree) {
    follow(new Loop(tree, again -> test(tree.getCondition()), body(tree.getStatement()), () -> {}));
  }

  void doLoop(DoWhileLoopTree tree) {
    Function<Boolean, State> test = again -> test(again ? tree.getCondition() : null);
    follow(new Loop(tree, test, body(tree.getStatement()), () -> {}));
  }

  void forLoop(ForLoopTree tree) {
    w.execute(tree.getInitializer());
    Runnable update = () -> w.execute(tree.getUpdate());
    Function<Boolean, State> test =
        again -> {
          // Wherever the number of passes comes from, it is taken to say nothing of the types.
          boolean guarded = w.run.state.guarded;
          State leaving = test(tree.getCondition());
          w.run.state = w.run.state.withPath(guarded, w.run.state.certain);
          return leaving;
        };
    follow(new Loop(tree, test, body(tree.getStatement()), update));
  }

  void forEach(EnhancedForLoopTree tree) {
    Fact iterated = w.evaluate(tree.getExpression());
    List<Fact> entries = Containers.entries(iterated);
    int count = entries == null ? -1 : entries.size();
    Fact element = Containers.anyEntry(iterated);
    Function<Boolean, State> test =
        again -> {
          boolean known = count >= 0 && (!again || count <= 1);
          boolean enters = !known || (!again && count > 0);
          State leaving = known && enters ? State.UNREACHABLE : w.run.state;
          w.run.state = !enters ? State.UNREACHABLE : known ? w.run.state : w.run.state.uncertain();
          return leaving;
        };
    Runnable body =
        () -> {
          if (w.source.element(tree.getVariable()) instanceof VariableElement variable) {
            w.variables.write(variable, Arithmetic.convert(element, variable.asType()), tree);
          }
          w.execute(tree.getStatement());
        };
    follow(new Loop(tree, test, body, () -> {}));
  }

  private Runnable body(StatementTree statement) {
    return () -> w.execute(statement);
  }

  private State test(@Nullable ExpressionTree condition) {
    return condition == null ? State.UNREACHABLE : w.conditions.test(condition);
  }

  private void follow(Loop loop) {
    Run run = w.run;
    State before = run.state;
    int jumps = w.jumps.mark();
    Set<Element> assigned = new LinkedHashSet<>(Assignments.in(loop.tree, w.source));
    assigned.removeIf(variable -> run.get(variable) == null);
    State skipped = loop.test.apply(false);
    if (!run.state.isReachable()) {
      run.state = skipped;
      return;
    }
    boolean carries = nesting < MAX_NESTING && assigned.stream().anyMatch(Loops::isCarried);
    nesting += carries ? 1 : 0;
    State entered = run.state;
    if (carries) {
      probe(loop);
    }
    run.state = entered;
    List<Element> dropped = assigned.stream().filter(v -> !carries || !isCarried(v)).toList();
    dropped.forEach(w.variables::forget);
    run.state = skipped.join(settle(loop, assigned, dropped));
    w.conditions.rejoin(before, jumps);
    nesting -= carries ? 1 : 0;
  }

  /** Counters and the like change in nearly every loop, and are not worth another pass. */
  private static boolean isCarried(Element variable) {
    return ApiTypes.isMentionedIn(variable.asType());
  }

  /** Follows the first passes exactly, for what fails in them although it fits later ones. */
  private void probe(Loop loop) {
    Run run = w.run;
    int findings = run.findings.mark();
    int jumps = w.jumps.mark();
    run.state = run.state.withPath(run.state.guarded, true);
    for (int i = 0; i < PROBES && run.state.certain; i++) {
      pass(loop);
    }
    w.jumps.take(jumps, jump -> true);
    run.findings.keep(run.findings.takeSince(findings).stream().filter(Finding::certain).toList());
  }

  /** Returns the state in which the loop ends, once it has been entered. */
  private State settle(Loop loop, Set<Element> assigned, List<Element> dropped) {
    Run run = w.run;
    int findings = run.findings.mark();
    int jumps = w.jumps.mark();
    for (int passes = 1; passes < GIVE_UP; passes++) {
      State head = run.state;
      State leaving = pass(loop);
      (passes > MAX_PASSES ? assigned : dropped).forEach(w.variables::forget);
      State next = head.join(run.state);
      List<Finding> found = run.findings.takeSince(findings);
      if (head.isUnchangedIn(next)) {
        run.findings.keep(found);
        return leaving;
      }
      w.jumps.take(jumps, jump -> true);
      run.state = next;
      if (passes >= MAX_PASSES) {
        assigned.forEach(w.variables::forget);
      }
    }
    throw new IllegalStateException("a loop did not settle");
  }

  /** Goes from the start of the body round to there again. Returns the state that leaves. */
  private State pass(Loop loop) {
    Run run = w.run;
    int mark = w.jumps.mark();
    loop.body.run();
    run.state = run.state.join(w.jumps.arrive(mark, Tree.Kind.CONTINUE, null));
    Name label = labels.get(loop.tree);
    if (label != null) {
      run.state = run.state.join(w.jumps.arrive(mark, Tree.Kind.CONTINUE, label));
    }
    loop.update.run();
    return loop.test.apply(true).join(w.jumps.arrive(mark, Tree.Kind.BREAK, null));
  }
}
