package dev.typedmx.internal.onnx.graph;

import dev.typedmx.DType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Element-wise arithmetic as text, such as {@code t = Abs(x); Where(t < 1, t * t / 2, t - 0.5)}.
 * Functions are ONNX's operators, or casts: {@code bool(x)}, and {@code Cast(x)} to the formula's
 * dtype, which its numbers have too. {@code name: value} is an attribute.
 */
public final class Formula {
  private static final Pattern TOKEN = Pattern.compile("[\\d.]+(e-?\\d+)?|\\w+|[<>=]=|\\S");

  // From the loosest to the tightest.
  private static final List<Map<String, String>> INFIX =
      List.of(
          Map.of("|", "Or"),
          Map.of("&", "And"),
          Map.of(
              "<",
              "Less",
              ">",
              "Greater",
              "<=",
              "LessOrEqual",
              ">=",
              "GreaterOrEqual",
              "==",
              "Equal"),
          Map.of("+", "Add", "-", "Sub"),
          Map.of("*", "Mul", "/", "Div"));

  private final List<String> tokens;
  private final Tensor like;
  private final Function<String, Tensor> operands;
  private final Function<String, Double> numbers;
  private final Map<String, Tensor> defined = new HashMap<>();
  private int at;

  private Formula(
      String text,
      Tensor like,
      Function<String, Tensor> operands,
      Function<String, Double> numbers) {
    tokens = TOKEN.matcher(text + " ; ;").results().map(MatchResult::group).toList();
    this.like = like;
    this.operands = operands;
    this.numbers = numbers;
  }

  /** Computes a formula whose operands are x, y, z, u, v and w, in the dtype of the first. */
  public static Tensor of(String text, Tensor... operands) {
    return of(text, operands[0], name -> operands["xyzuvw".indexOf(name)], Double::valueOf);
  }

  /**
   * Computes a formula.
   *
   * @param like has the formula's dtype
   * @param numbers gives the attributes that are written as names
   */
  public static Tensor of(
      String text,
      Tensor like,
      Function<String, Tensor> operands,
      Function<String, Double> numbers) {
    return new Formula(text, like, operands, numbers).whole();
  }

  private Tensor whole() {
    while (tokens.get(at + 1).equals("=")) {
      String name = next();
      expect("=");
      defined.put(name, infix(0));
      expect(";");
    }
    Tensor result = infix(0);
    expect(";");
    return result;
  }

  private Tensor infix(int level) {
    if (level == INFIX.size()) {
      return operand();
    }
    Tensor left = infix(level + 1);
    for (String op; (op = INFIX.get(level).get(tokens.get(at))) != null; ) {
      at++;
      left = apply(op, List.of(left, infix(level + 1)));
    }
    return left;
  }

  private Tensor operand() {
    String token = next();
    if (token.equals("(")) {
      Tensor inner = infix(0);
      expect(")");
      return inner;
    } else if (token.equals("-")) {
      return isNumber(tokens.get(at))
          ? like.like(-Double.parseDouble(next()))
          : operand().apply("Neg");
    } else if (isNumber(token)) {
      return like.like(Double.parseDouble(token));
    } else if (tokens.get(at).equals("(")) {
      return call(token);
    }
    Tensor known = defined.get(token);
    return known != null ? known : operands.apply(token);
  }

  private Tensor call(String op) {
    List<Argument> arguments = new ArrayList<>();
    while (!next().equals(")")) {
      arguments.add(tokens.get(at + 1).equals(":") ? attribute() : infix(0));
    }
    if (op.equals("Cast") || Character.isLowerCase(op.charAt(0))) {
      DType dtype = op.equals("Cast") ? like.dtype() : DType.valueOf(op.toUpperCase(Locale.ROOT));
      return ((Tensor) arguments.get(0)).cast(dtype);
    }
    return apply(op, arguments);
  }

  private Tensor apply(String op, List<Argument> arguments) {
    return Integers.ordering(op, arguments)
        .orElseGet(() -> like.graph().add(op, 1, arguments).get(0));
  }

  private Argument attribute() {
    String name = next();
    expect(":");
    String value = next();
    return value.matches("\\d+")
        ? Argument.attribute(name, Long.parseLong(value))
        : Argument.attribute(name, numbers.apply(value));
  }

  private static boolean isNumber(String token) {
    return Character.isDigit(token.charAt(0)) || token.equals("Infinity");
  }

  private String next() {
    return tokens.get(at++);
  }

  private void expect(String token) {
    if (!next().equals(token)) {
      throw new IllegalStateException("Expected " + token + " as token " + at + " of " + tokens);
    }
  }
}
