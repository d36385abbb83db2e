package dev.typedmx.codegen.checker.flow;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import dev.typedmx.codegen.checker.calls.ApiTypes;
import dev.typedmx.codegen.checker.calls.Invocation;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.JavaArray;
import dev.typedmx.codegen.checker.facts.Fact.Lambda;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Evaluates the parts of a call, and asks the library what it gives. */
final class Invocations {
  private final Walker w;
  private final Set<Lambda> unapplied = Collections.newSetFromMap(new IdentityHashMap<>());

  Invocations(Walker walker) {
    this.w = walker;
  }

  Fact method(MethodInvocationTree tree) {
    ExpressionTree target =
        tree.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
    Fact receiver = target == null ? UNKNOWN : w.evaluate(target);
    Fact result = call(tree, target, receiver, tree.getArguments());
    if (target != null && result instanceof ArrayFact refined && isExpect(tree)) {
      w.variables.refine(Assignments.bare(target), refined);
    }
    return result;
  }

  private boolean isExpect(MethodInvocationTree tree) {
    return w.source.element(tree) instanceof ExecutableElement method
        && method.getSimpleName().contentEquals("expect")
        && ApiTypes.isArray(ApiTypes.owner(method));
  }

  Fact constructor(NewClassTree tree) {
    if (tree.getEnclosingExpression() != null) {
      w.library.handOver(w.evaluate(tree.getEnclosingExpression()));
    }
    Fact result = call(tree, null, UNKNOWN, tree.getArguments());
    if (tree.getClassBody() != null) {
      w.bodies.localClass(tree.getClassBody());
    }
    return result;
  }

  private Fact call(
      ExpressionTree tree,
      @Nullable ExpressionTree target,
      Fact receiver,
      List<? extends ExpressionTree> trees) {
    if (!(w.source.element(tree) instanceof ExecutableElement method) || !fits(method, trees)) {
      w.library.handOver(receiver);
      trees.forEach(argument -> w.library.handOver(w.evaluate(argument)));
      return UNKNOWN;
    }
    List<? extends VariableElement> parameters = method.getParameters();
    int fixed = isSpread(method, trees) ? parameters.size() - 1 : parameters.size();
    List<Fact> values = new ArrayList<>();
    for (int i = 0; i < trees.size(); i++) {
      TypeMirror type = parameters.get(Math.min(i, fixed)).asType();
      values.add(argument(method, trees.get(i), i < fixed ? type : ApiTypes.component(type)));
    }
    List<Fact> arguments = new ArrayList<>(values.subList(0, fixed));
    if (fixed < parameters.size()) {
      arguments.add(JavaArray.of(values.subList(fixed, values.size())));
    }
    if (!w.run.state.isReachable()) {
      return Mark.UNSET;
    }
    Fact result =
        w.library.call(
            new Invocation(tree, method, w.source.type(tree), target, receiver, trees, arguments));
    for (Fact value : values) {
      if (value instanceof Lambda callback && unapplied.contains(callback)) {
        w.library.handOver(callback.function().apply(List.of()));
      }
    }
    return result;
  }

  /** Code with other errors may call a method with any number of arguments. */
  private static boolean fits(ExecutableElement method, List<? extends ExpressionTree> trees) {
    int count = method.getParameters().size();
    return method.isVarArgs() ? trees.size() >= count - 1 : trees.size() == count;
  }

  private boolean isSpread(ExecutableElement method, List<? extends ExpressionTree> trees) {
    int last = method.getParameters().size() - 1;
    if (!method.isVarArgs() || trees.size() != last + 1) {
      return method.isVarArgs();
    }
    Types types = w.source.types;
    TypeMirror given = w.source.type(trees.get(last));
    return given.getKind() != TypeKind.NULL
        && (given.getKind() != TypeKind.ARRAY
            || !types.isAssignable(
                types.erasure(given), types.erasure(method.getParameters().get(last).asType())));
  }

  private Fact argument(ExecutableElement method, ExpressionTree tree, TypeMirror type) {
    if (tree instanceof LambdaExpressionTree lambda && !w.bodies.setsOptions(lambda)) {
      boolean silent = mayExpectFailure(method, lambda);
      return once(
          given ->
              silent
                  ? w.run.findings.silently(() -> w.bodies.apply(lambda, given))
                  : w.bodies.apply(lambda, given));
    }
    Fact value = w.evaluate(tree, type);
    if (tree instanceof MemberReferenceTree reference
        && w.source.element(reference) instanceof ExecutableElement referenced) {
      return once(given -> w.library.callReference(reference, referenced, given));
    }
    return value;
  }

  /** As with {@code assertThrows}, which takes a block to run and is no part of the JDK. */
  private boolean mayExpectFailure(ExecutableElement method, LambdaExpressionTree lambda) {
    return lambda.getParameters().isEmpty()
        && !ApiTypes.name(ApiTypes.owner(method)).startsWith("java.");
  }

  /** Code that the library does not apply is followed after the call, with unknown arguments. */
  private Lambda once(Function<List<Fact>, Fact> function) {
    Lambda[] self = new Lambda[1];
    self[0] =
        new Lambda(
            given -> {
              unapplied.remove(self[0]);
              return function.apply(given);
            });
    unapplied.add(self[0]);
    return self[0];
  }
}
