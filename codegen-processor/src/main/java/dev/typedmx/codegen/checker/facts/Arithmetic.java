package dev.typedmx.codegen.checker.facts;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.facts.Fact.Bool;
import dev.typedmx.codegen.checker.facts.Fact.Constant;
import dev.typedmx.codegen.checker.facts.Fact.Decimal;
import dev.typedmx.codegen.checker.facts.Fact.Int;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.Str;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Size;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Java's operators and conversions, on constants and on the names of extents. */
public final class Arithmetic {
  private Arithmetic() {}

  /** That of a literal, or of a compile-time constant. */
  public static Fact constant(Object value) {
    if (value instanceof Float || value instanceof Double) {
      return new Decimal(((Number) value).doubleValue());
    } else if (value instanceof Number number) {
      return Int.of(number.longValue());
    } else if (value instanceof Character letter) {
      return Int.of((long) letter.charValue());
    }
    return value instanceof Boolean truth ? new Bool(truth) : new Str(value.toString());
  }

  public static boolean isConstant(Fact fact) {
    return isNumber(fact)
        || fact instanceof Bool
        || fact instanceof Str
        || fact instanceof Constant;
  }

  public static boolean isIntegral(TypeMirror type) {
    TypeKind kind = primitiveKind(type);
    return kind.isPrimitive() && kind != TypeKind.BOOLEAN && !isReal(kind);
  }

  /** As a cast or an assignment does. A name is taken to fit any integral type. */
  public static Fact convert(Fact fact, TypeMirror type) {
    if (!(fact instanceof Int || fact instanceof Decimal)) {
      return fact;
    }
    TypeKind kind = primitiveKind(type);
    if (!isNumber(fact)) {
      return isReal(kind) ? UNKNOWN : fact;
    }
    if (isReal(kind)) {
      return new Decimal(kind == TypeKind.FLOAT ? (float) real(fact) : real(fact));
    }
    long whole =
        fact instanceof Int number
            ? number.size().constant()
            : kind == TypeKind.LONG ? (long) real(fact) : (int) real(fact);
    return switch (kind) {
      case LONG -> Int.of(whole);
      case INT -> Int.of(whole << Integer.SIZE >> Integer.SIZE);
      case SHORT -> Int.of((short) whole);
      case CHAR -> Int.of((long) (char) whole);
      case BYTE -> Int.of((byte) whole);
      default -> fact;
    };
  }

  public static Fact unary(Tree.Kind operator, Fact operand) {
    if (operand instanceof Bool truth) {
      return new Bool(!truth.value());
    } else if (operand instanceof Decimal number) {
      return operator == Tree.Kind.UNARY_MINUS ? new Decimal(-number.value()) : number;
    } else if (operand instanceof Int number && operator != Tree.Kind.UNARY_PLUS) {
      Size from = Size.of(operator == Tree.Kind.UNARY_MINUS ? 0 : -1);
      return Int.of(Numbers.subtract(from, number.size()));
    }
    return operand;
  }

  /** The result has the type given. */
  public static Fact binary(Tree.Kind operator, Fact a, Fact b, TypeMirror type) {
    Fact result = UNKNOWN;
    if (primitiveKind(type) == TypeKind.BOOLEAN) {
      result = compare(operator, a, b);
    } else if (!primitiveKind(type).isPrimitive()) {
      result = a instanceof Str x && b instanceof Str y ? new Str(x.value() + y.value()) : UNKNOWN;
    } else if (a instanceof Int x && b instanceof Int y) {
      result = whole(operator, x.size(), y.size(), primitiveKind(type));
    } else if (isNumber(a) && isNumber(b)) {
      result = real(operator, real(a), real(b));
    }
    return result instanceof Unknown
        ? new Unknown(Bits.NONE, a.isMeasured() || b.isMeasured())
        : convert(result, type);
  }

  private static Fact compare(Tree.Kind operator, Fact a, Fact b) {
    int order;
    if (a instanceof Int x && b instanceof Int y && isNumber(a) && isNumber(b)) {
      order = Long.compare(x.size().constant(), y.size().constant());
    } else if (isNumber(a) && isNumber(b) && !Double.isNaN(real(a) - real(b))) {
      order = (int) Math.signum(real(a) - real(b));
    } else if (a.getClass() == b.getClass()
        && (a instanceof Constant || a instanceof Bool || (a == Mark.NULL && b == Mark.NULL))) {
      order = a.equals(b) ? 0 : 1;
    } else {
      return UNKNOWN;
    }
    return switch (operator) {
      case EQUAL_TO -> new Bool(order == 0);
      case NOT_EQUAL_TO, XOR -> new Bool(order != 0);
      case LESS_THAN -> new Bool(order < 0);
      case LESS_THAN_EQUAL -> new Bool(order <= 0);
      case GREATER_THAN -> new Bool(order > 0);
      case GREATER_THAN_EQUAL -> new Bool(order >= 0);
      case AND -> new Bool(order == 0 && a.equals(new Bool(true)));
      case OR -> new Bool(order != 0 || a.equals(new Bool(true)));
      default -> UNKNOWN;
    };
  }

  private static Fact whole(Tree.Kind operator, Size a, Size b, TypeKind kind) {
    if (!a.isConstant() || !b.isConstant()) {
      return switch (operator) {
        case PLUS -> Int.of(Numbers.add(a, b));
        case MINUS -> Int.of(Numbers.subtract(a, b));
        case MULTIPLY -> Int.of(Numbers.multiply(a, b));
        case DIVIDE -> Int.of(Numbers.floorDivide(a, b));
        default -> UNKNOWN;
      };
    }
    long x = a.constant();
    long y = b.constant();
    long shift = y & (kind == TypeKind.LONG ? 63 : 31);
    return switch (operator) {
      case PLUS -> Int.of(x + y);
      case MINUS -> Int.of(x - y);
      case MULTIPLY -> Int.of(x * y);
      case DIVIDE -> y == 0 ? UNKNOWN : Int.of(x / y);
      case REMAINDER -> y == 0 ? UNKNOWN : Int.of(x % y);
      case LEFT_SHIFT -> Int.of(x << shift);
      case RIGHT_SHIFT -> Int.of(x >> shift);
      case UNSIGNED_RIGHT_SHIFT -> x < 0 ? UNKNOWN : Int.of(x >> shift);
      case AND -> Int.of(x & y);
      case OR -> Int.of(x | y);
      case XOR -> Int.of(x ^ y);
      default -> UNKNOWN;
    };
  }

  private static Fact real(Tree.Kind operator, double x, double y) {
    return switch (operator) {
      case PLUS -> new Decimal(x + y);
      case MINUS -> new Decimal(x - y);
      case MULTIPLY -> new Decimal(x * y);
      case DIVIDE -> new Decimal(x / y);
      default -> UNKNOWN;
    };
  }

  private static double real(Fact number) {
    return number instanceof Int whole
        ? (double) whole.size().constant()
        : ((Decimal) number).value();
  }

  private static boolean isNumber(Fact fact) {
    return fact instanceof Decimal || (fact instanceof Int number && number.size().isConstant());
  }

  private static boolean isReal(TypeKind kind) {
    return kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE;
  }

  /** Asking a class for its kind would make javac load it. */
  private static TypeKind primitiveKind(TypeMirror type) {
    return type instanceof DeclaredType ? TypeKind.DECLARED : type.getKind();
  }
}
