package dev.typedmx.codegen.expressions;

import dev.typedmx.codegen.shapes.Value;
import java.util.List;

/** A parsed expression. */
public sealed interface Expression {
  record Literal(Value value) implements Expression {}

  record Name(String name) implements Expression {}

  record Property(Expression array, String name) implements Expression {}

  /** Of a function, or of a sign such as {@code +}, {@code and} or {@code []}. */
  record Call(String function, List<Expression> arguments) implements Expression {}

  /** {@code chosen if condition else other}. */
  record Choice(Expression condition, Expression chosen, Expression other) implements Expression {}

  /** {@code [entry for variable in items if condition]}, or a claim that is made of each item. */
  record Each(Expression entry, String variable, Expression items, Expression condition)
      implements Expression {}
}
