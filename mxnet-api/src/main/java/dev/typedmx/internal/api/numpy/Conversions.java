package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Function;

/** The dtypes of the options {@code dtype} and {@code out}, where operators follow their inputs. */
public final class Conversions {
  private static final String DTYPE = "dtype";
  private static final List<String> NUMBERS = List.of("scalar", "a_min", "a_max");

  /** As in NumPy's casting rule "same_kind", a value may stay in its kind or go to a later one. */
  private enum Kind {
    BOOL,
    UNSIGNED,
    SIGNED,
    REAL;

    static Kind of(DType dtype) {
      if (dtype == DType.BOOL || dtype.isFloatingPoint()) {
        return dtype == DType.BOOL ? BOOL : REAL;
      }
      return Promotion.least(dtype) < 0 ? SIGNED : UNSIGNED;
    }
  }

  private Conversions() {}

  /**
   * {@return the result for operands that are converted first, each within its kind or upward}
   *
   * @param request the call
   * @param body answers a call that names no dtype
   */
  public static NDArray ofOperands(Request request, Function<Request, NDArray> body) {
    // Where all dtypes are one, the operator may write straight into out.
    return request.out().isEmpty() || hasOneDtype(request)
        ? inDtype(request, body)
        : ofResult(request, r -> inDtype(r, body));
  }

  /**
   * {@return a result, converted within its kind or upward to the dtype of any {@code out}}
   *
   * @param request the call
   * @param body answers a call whose {@code out}, if any, is to have the result's dtype
   */
  public static NDArray ofResult(Request request, Function<Request, NDArray> body) {
    if (request.out().size() != 1) {
      return body.apply(request);
    }
    DType dtype = request.out().get(0).dtype();
    List<NDArray> inputs = request.inputs();
    boolean named = new Parameters(request).has(DTYPE);
    return StepScope.one(
        request,
        s -> {
          NDArray result = body.apply(request.call(s, inputs).request());
          if (Kind.of(result.dtype()).compareTo(Kind.of(dtype)) > 0) {
            throw new IllegalArgumentException(
                "The result is %s, but out is %s, which cannot take it without loss"
                    .formatted(result.dtype().numpyName(), dtype.numpyName()));
          }
          // Integers give float32 only for want of a better hint.
          if (!named
              && dtype == DType.FLOAT64
              && result.dtype() == DType.FLOAT32
              && inputs.stream().noneMatch(input -> input.dtype() == DType.FLOAT32)) {
            return body.apply(request.call(s, s.as(inputs, dtype)).request());
          }
          return s.as(result, dtype);
        });
  }

  /** The results of an operator that has no code for its inputs' integers. */
  public static List<NDArray> toFloat64(Request request) {
    return StepScope.all(
        request, s -> request.call(s, s.as(request.inputs(), DType.FLOAT64)).all());
  }

  private static boolean hasOneDtype(Request request) {
    DType dtype = request.out().get(0).dtype();
    return request.parameter(DTYPE) == null
        && request.inputs().stream().allMatch(input -> input.dtype() == dtype);
  }

  private static NDArray inDtype(Request request, Function<Request, NDArray> body) {
    Parameters p = new Parameters(request);
    if (!p.has(DTYPE)) {
      return body.apply(request);
    }
    DType dtype = p.dtype(DType.FLOAT32);
    request.inputs().forEach(input -> checkKind(input.dtype(), dtype));
    NUMBERS.stream().filter(p::has).map(p::number).forEach(number -> checkNumber(number, dtype));
    return StepScope.one(
        request,
        s -> {
          NDArray result = converted(s, request, dtype, body);
          if (result.dtype() != dtype) {
            throw new IllegalArgumentException(
                "dtype is %s, but for such operands this function gives %s"
                    .formatted(dtype.numpyName(), result.dtype().numpyName()));
          }
          return result;
        });
  }

  /**
   * {@return a sum of terms that are converted first, whatever that loses}
   *
   * @param request the call
   * @param body answers a call that names no dtype
   */
  public static NDArray ofTerms(Request request, Function<Request, NDArray> body) {
    return ofResult(request, r -> summedInDtype(r, body));
  }

  private static NDArray summedInDtype(Request request, Function<Request, NDArray> body) {
    Parameters p = new Parameters(request);
    if (!p.has(DTYPE)) {
      return body.apply(request);
    }
    DType dtype = p.dtype(DType.FLOAT32);
    return StepScope.one(request, s -> s.as(converted(s, request, dtype, body), dtype));
  }

  private static NDArray converted(
      StepScope s, Request request, DType dtype, Function<Request, NDArray> body) {
    return body.apply(request.without(DTYPE).call(s, s.as(request.inputs(), dtype)).request());
  }

  private static void checkKind(DType from, DType to) {
    if (Kind.of(from).compareTo(Kind.of(to)) > 0) {
      throw new IllegalArgumentException(
          "dtype is %s, to which an operand of %s cannot be converted without loss. Use cast first."
              .formatted(to.numpyName(), from.numpyName()));
    }
  }

  private static void checkNumber(Number number, DType dtype) {
    if (number instanceof Double || dtype == DType.BOOL) {
      checkKind(number instanceof Double ? DType.FLOAT64 : DType.INT64, dtype);
    }
    Promotion.checkHeld("An operand", number, dtype);
  }
}
