package dev.typedmx.codegen.expressions;

import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Real;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;

/** What the signs, brackets and keywords between values mean. */
final class Signs {
  private Signs() {}

  static boolean isSign(String function) {
    return !Character.isJavaIdentifierStart(function.charAt(0))
        || List.of("and", "or", "not", "in").contains(function);
  }

  static Value apply(String sign, List<Value> operands) {
    Value a = operands.get(0);
    Value b = operands.get(operands.size() - 1);
    return switch (sign) {
      case "[]" -> new Items(operands);
      case "[i]" -> entry(Items.from(a), b);
      case "[:]" -> slice(Items.from(a), operands.get(1), b);
      case "and" -> Numbers.and(a, b);
      case "or" -> Numbers.or(a, b);
      case "not" -> Numbers.not(a);
      case "in" -> contains(Items.from(b), a);
      case "+" ->
          a instanceof Items || b instanceof Items
              ? Items.from(a).plus(Items.from(b))
              : Numbers.add(a, b);
      case "-" -> Numbers.subtract(number(a), number(b));
      case "*" -> Numbers.multiply(number(a), number(b));
      case "/" -> Numbers.divide(number(a), number(b));
      case "//" -> Numbers.floorDivide(number(a), number(b));
      case "%" -> Numbers.remainder(number(a), number(b));
      default -> compare(a, sign, b);
    };
  }

  /** A parameter whose type the library does not name may be a list of its one number. */
  private static Value number(Value value) {
    return value instanceof Items list ? Lists.entry(list, 0) : value;
  }

  private static Value entry(Items list, Value index) {
    return number(index) instanceof Size place && place.isConstant()
        ? Lists.entry(list, place.constant())
        : number(index) instanceof Real ? Real.MISSING : Open.UNKNOWN;
  }

  private static Value slice(Items list, Value from, Value to) {
    return from instanceof Size start
            && start.isConstant()
            && to instanceof Size end
            && end.isConstant()
        ? Lists.slice(list, start.constant(), end.constant())
        : Items.ANY;
  }

  private static Value contains(Items list, Value value) {
    Value found = Value.of(false);
    for (Value entry : list.entries()) {
      found = Numbers.or(found, compare(value, "==", entry));
    }
    return found;
  }

  /** Between a list and a number, it must hold for every entry. */
  private static Value compare(Value a, String sign, Value b) {
    boolean equality = sign.equals("==") || sign.equals("!=");
    if (a instanceof Open || b instanceof Open) {
      return Open.UNKNOWN;
    }
    if ((a instanceof Items || b instanceof Items)
        && !(equality && a instanceof Items && b instanceof Items)) {
      Value all = Value.of(true);
      for (Value entry : Items.from(a instanceof Items ? a : b).entries()) {
        all =
            Numbers.and(
                all, a instanceof Items ? compare(entry, sign, b) : compare(a, sign, entry));
      }
      return all;
    }
    if (Real.MISSING.equals(a) || Real.MISSING.equals(b)) {
      return Value.of(sign.equals("!="));
    }
    return switch (sign) {
      case "==" -> Numbers.equal(a, b);
      case "!=" -> Numbers.not(Numbers.equal(a, b));
      case "<" -> Numbers.less(a, b);
      case "<=" -> Numbers.atMost(a, b);
      case ">" -> Numbers.less(b, a);
      default -> Numbers.atMost(b, a);
    };
  }
}
