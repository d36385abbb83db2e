package dev.typedmx.api.programs.oracle;

import dev.typedmx.DType;
import dev.typedmx.api.programs.form.Argument;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Element-wise arithmetic on integers, exactly. A result wraps round in its dtype, as NumPy's. */
final class WholeArithmetic {
  private static final BigInteger WORD = BigInteger.ONE.shiftLeft(64);
  private static final Map<String, BinaryOperator<BigInteger>> RULES = new HashMap<>();

  static {
    rule("add broadcastAdd broadcastPlus elemwiseAdd", BigInteger::add);
    rule("subtract broadcastSub broadcastMinus elemwiseSub", BigInteger::subtract);
    rule("multiply broadcastMul elemwiseMul", BigInteger::multiply);
    rule("maximum broadcastMaximum fmax", BigInteger::max);
    rule("minimum broadcastMinimum fmin", BigInteger::min);
    rule("power broadcastPower", (a, b) -> a.modPow(b, WORD));
    rule("mod remainder modulo broadcastMod", WholeArithmetic::floorMod);
    rule("floorDivide", (a, b) -> a.subtract(floorMod(a, b)).divide(b));
    rule("fmod", BigInteger::remainder);
    rule("bitwiseAnd", BigInteger::and);
    rule("bitwiseOr", BigInteger::or);
    rule("bitwiseXor", BigInteger::xor);
    rule("equal broadcastEqual", comparison(order -> order == 0));
    rule("notEqual broadcastNotEqual", comparison(order -> order != 0));
    rule("greater broadcastGreater", comparison(order -> order > 0));
    rule("greaterEqual broadcastGreaterEqual", comparison(order -> order >= 0));
    rule("less lesser broadcastLesser", comparison(order -> order < 0));
    rule("lessEqual lesserEqual broadcastLesserEqual", comparison(order -> order <= 0));
    rule("negative", (a, same) -> a.negate());
    rule("abs absolute", (a, same) -> a.abs());
    rule("square", BigInteger::multiply);
    rule("sign", (a, same) -> BigInteger.valueOf(a.signum()));
    rule("relu", (a, same) -> a.max(BigInteger.ZERO));
  }

  private WholeArithmetic() {}

  /** The right values for a result of this dtype and shape, or the result if there is no rule. */
  static Tensor corrected(Step step, Function<Integer, Tensor> values, Tensor result) {
    BinaryOperator<BigInteger> rule = RULES.get(step.name());
    if (rule == null || result.isReal()) {
      return result;
    }
    List<Tensor> operands = new ArrayList<>();
    boolean wraps = true;
    for (Argument argument : step.arguments()) {
      if (argument.kind() == Argument.Kind.WHOLE) {
        long number = Long.parseLong(argument.text());
        operands.add(Tensor.of(DType.INT64, new int[0], new long[] {number}));
        // Nobody who adds 300 to bytes means 44.
        wraps = wrapped(number, result.dtype()) == number;
      } else if (argument.kind() == Argument.Kind.ARRAY
          && !values.apply(argument.ids().get(0)).isReal()) {
        operands.add(values.apply(argument.ids().get(0)));
      } else {
        return result;
      }
    }
    long[] left = broadcast(operands.get(0), result.shape());
    long[] right = broadcast(operands.get(operands.size() - 1), result.shape());
    long[] exact = new long[result.size()];
    try {
      for (int i = 0; i < exact.length; i++) {
        long whole =
            rule.apply(BigInteger.valueOf(left[i]), BigInteger.valueOf(right[i])).longValue();
        exact[i] = wraps ? wrapped(whole, result.dtype()) : whole;
      }
    } catch (ArithmeticException undefined) {
      return result;
    }
    return Tensor.of(result.dtype(), result.shape(), exact);
  }

  private static long[] broadcast(Tensor operand, int[] shape) {
    int[] own = operand.shape();
    long[] spread = new long[Tensor.sizeOf(shape)];
    for (int i = 0; i < spread.length; i++) {
      int left = i;
      int position = 0;
      int unit = 1;
      for (int back = 1; back <= own.length; back++) {
        position += left % shape[shape.length - back] % own[own.length - back] * unit;
        unit *= own[own.length - back];
        left /= shape[shape.length - back];
      }
      spread[i] = operand.wholes()[position];
    }
    return spread;
  }

  private static long wrapped(long whole, DType dtype) {
    int spare = 64 - 8 * dtype.byteSize();
    return dtype.numpyName().startsWith("u") ? whole << spare >>> spare : whole << spare >> spare;
  }

  private static BigInteger floorMod(BigInteger a, BigInteger b) {
    return BigInteger.valueOf(Math.floorMod(a.longValue(), b.longValue()));
  }

  private static BinaryOperator<BigInteger> comparison(IntPredicate holds) {
    return (a, b) -> holds.test(a.compareTo(b)) ? BigInteger.ONE : BigInteger.ZERO;
  }

  private static void rule(String names, BinaryOperator<BigInteger> rule) {
    Stream.of(names.split(" ", -1)).forEach(name -> RULES.put(name, rule));
  }
}
