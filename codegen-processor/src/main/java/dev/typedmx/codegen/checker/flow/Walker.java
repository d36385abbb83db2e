package dev.typedmx.codegen.checker.flow;

import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.calls.Catalogue;
import dev.typedmx.codegen.checker.calls.Library;
import dev.typedmx.codegen.checker.facts.Arithmetic;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.checker.state.Source;
import java.util.List;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The parts that follow one member of a class. They call each other as Java's grammar does. */
final class Walker {
  final Run run;
  final Source source;
  final Library library;
  final Jumps jumps;
  final Variables variables;
  final Statements statements = new Statements(this);
  final Expressions expressions = new Expressions(this);
  final Conditions conditions = new Conditions(this);
  final Loops loops = new Loops(this);
  final Switches switches = new Switches(this);
  final Tries tries = new Tries(this);
  final Invocations invocations = new Invocations(this);
  final Bodies bodies = new Bodies(this);

  Walker(Source source, Catalogue catalogue, ClassFacts facts) {
    this.source = source;
    this.run = new Run(source);
    this.library = new Library(run, catalogue);
    this.jumps = new Jumps(run);
    this.variables = new Variables(run, library, facts);
  }

  /** Follows a statement, if there is one and a path reaches it. */
  void execute(@Nullable Tree statement) {
    if (statement != null && run.state.isReachable()) {
      statement.accept(statements, null);
    }
  }

  void execute(List<? extends Tree> sequence) {
    sequence.forEach(this::execute);
  }

  Fact evaluate(Tree expression) {
    return run.state.isReachable() ? expression.accept(expressions, null) : Mark.UNSET;
  }

  /** Evaluates an expression, and converts it as an assignment to a type would. */
  Fact evaluate(Tree expression, TypeMirror target) {
    return Arithmetic.convert(evaluate(expression), target);
  }
}
