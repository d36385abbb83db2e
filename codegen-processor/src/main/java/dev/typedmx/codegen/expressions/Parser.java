package dev.typedmx.codegen.expressions;

import dev.typedmx.codegen.expressions.Expression.Call;
import dev.typedmx.codegen.expressions.Expression.Choice;
import dev.typedmx.codegen.expressions.Expression.Each;
import dev.typedmx.codegen.expressions.Expression.Literal;
import dev.typedmx.codegen.expressions.Expression.Name;
import dev.typedmx.codegen.expressions.Expression.Property;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads an expression, with Python's order of operations. It throws {@link BadRule}. */
public final class Parser {
  private static final Set<String> COMPARISONS = Set.of("<", "<=", ">", ">=", "==", "!=");
  private static final Set<String> FACTORS = Set.of("*", "/", "//", "%");
  private static final Set<String> KEYWORDS = Set.of("if", "else", "for", "in", "and", "or", "not");
  private static final Literal TRUE = new Literal(Value.of(true));

  private final Tokens tokens;

  private Parser(String text) {
    this.tokens = new Tokens(text);
  }

  public static Expression expression(String text) {
    Parser parser = new Parser(text);
    Expression expression = parser.choice();
    parser.tokens.expectEnd();
    return expression;
  }

  /** Reads {@code CLAIM [if CONDITION] [for NAME in ITEMS]}. With no loop, it has one item. */
  public static Each claim(String text) {
    Parser parser = new Parser(text);
    Expression claim = parser.disjunction();
    Expression condition = parser.tokens.skip("if") ? parser.disjunction() : TRUE;
    Each each =
        parser.tokens.skip("for")
            ? new Each(claim, parser.variable(), parser.disjunction(), condition)
            : new Each(claim, "", new Literal(Items.of(0)), condition);
    parser.tokens.expectEnd();
    return each;
  }

  private String variable() {
    String variable = tokens.take();
    tokens.expect("in");
    return variable;
  }

  private Expression choice() {
    Expression chosen = disjunction();
    if (!tokens.skip("if")) {
      return chosen;
    }
    Expression condition = disjunction();
    tokens.expect("else");
    return new Choice(condition, chosen, choice());
  }

  private Expression disjunction() {
    Expression left = conjunction();
    while (tokens.skip("or")) {
      left = call("or", left, conjunction());
    }
    return left;
  }

  private Expression conjunction() {
    Expression left = negation();
    while (tokens.skip("and")) {
      left = call("and", left, negation());
    }
    return left;
  }

  private Expression negation() {
    return tokens.skip("not") ? call("not", negation()) : comparison();
  }

  private Expression comparison() {
    Expression last = sum();
    if (tokens.skip("in")) {
      return call("in", last, sum());
    }
    if (tokens.skip("not")) {
      tokens.expect("in");
      return call("not", call("in", last, sum()));
    }
    Expression all = null;
    while (COMPARISONS.contains(tokens.peek())) {
      String sign = tokens.take();
      Expression right = sum();
      all = all == null ? call(sign, last, right) : call("and", all, call(sign, last, right));
      last = right;
    }
    return all == null ? last : all;
  }

  private Expression sum() {
    Expression left = product();
    while (tokens.peek().equals("+") || tokens.peek().equals("-")) {
      left = call(tokens.take(), left, product());
    }
    return left;
  }

  private Expression product() {
    Expression left = signed();
    while (FACTORS.contains(tokens.peek())) {
      left = call(tokens.take(), left, signed());
    }
    return left;
  }

  private Expression signed() {
    if (tokens.skip("-")) {
      return call("-", new Literal(Value.of(0)), signed());
    }
    Expression term = atom();
    while (tokens.peek().equals(".") || tokens.peek().equals("[")) {
      term = tokens.take().equals(".") ? new Property(term, tokens.take()) : index(term);
    }
    return term;
  }

  private Expression index(Expression list) {
    Expression from = tokens.peek().equals(":") ? new Literal(Value.of(0)) : choice();
    Expression indexed =
        !tokens.skip(":")
            ? call("[i]", list, from)
            : call(
                "[:]",
                list,
                from,
                tokens.peek().equals("]") ? new Literal(Value.of(Long.MAX_VALUE)) : choice());
    tokens.expect("]");
    return indexed;
  }

  private Expression atom() {
    String word = tokens.take();
    if (word.equals("(")) {
      List<Expression> entries = entries(")");
      return entries.size() == 1 ? entries.get(0) : new Call("[]", entries);
    }
    if (word.equals("[")) {
      return list();
    }
    if (Character.isDigit(word.charAt(0))) {
      return new Literal(Value.of(Double.parseDouble(word)));
    }
    if (word.startsWith("'")) {
      return new Literal(new Text(word.substring(1, word.length() - 1)));
    }
    if (!Character.isJavaIdentifierStart(word.charAt(0)) || KEYWORDS.contains(word)) {
      throw new BadRule("has \"" + word + "\" out of place");
    }
    if (word.equals("True") || word.equals("False")) {
      return new Literal(Value.of(word.equals("True")));
    }
    return tokens.skip("(") ? new Call(word, entries(")")) : new Name(word);
  }

  private Expression list() {
    if (tokens.skip("]")) {
      return new Literal(Items.EMPTY);
    }
    Expression first = choice();
    if (tokens.skip("for")) {
      Each each =
          new Each(first, variable(), disjunction(), tokens.skip("if") ? disjunction() : TRUE);
      tokens.expect("]");
      return each;
    }
    List<Expression> entries = new ArrayList<>(List.of(first));
    while (tokens.skip(",")) {
      entries.add(choice());
    }
    tokens.expect("]");
    return new Call("[]", entries);
  }

  private List<Expression> entries(String end) {
    List<Expression> entries = new ArrayList<>();
    do {
      entries.add(choice());
    } while (tokens.skip(","));
    tokens.expect(end);
    return entries;
  }

  private static Call call(String sign, Expression... operands) {
    return new Call(sign, List.of(operands));
  }
}
