package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.steps.ExactNumbers;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;

/**
 * Keeps the numbers that fill or bound an integer array exact, or refuses them. Java rounds a long
 * that is passed for a double without a word, and the library rounds again to a float.
 */
public final class WholeNumbers {
  private WholeNumbers() {}

  /**
   * {@return the result of an operator that has a dtype option}
   *
   * @param request the call
   */
  public static NDArray inChosenDtype(Request request) {
    ExactNumbers.check(request, Requests.dtype(request));
    return Requests.resume(request).one();
  }

  /**
   * {@return the result of an operator that keeps its input's dtype}
   *
   * @param request the call
   */
  public static NDArray inInputDtype(Request request) {
    ExactNumbers.check(request, request.inputs().get(0).dtype());
    return Requests.resume(request).one();
  }

  /**
   * {@return the result of {@code full} for a long}
   *
   * @param request the call
   */
  public static NDArray full(Request request) {
    long value = Long.parseLong(Requests.text(request, "value"));
    Shape shape =
        Shape.of(Requests.items(request, "shape").stream().mapToLong(Long::parseLong).toArray());
    DType dtype = Requests.dtype(request);
    Promotion.checkHeld("value", value, dtype);
    return StepScope.one(request, s -> s.np.full(shape, value, o -> o.dtype(dtype)));
  }

  /**
   * {@return the result of {@code full} for a double}
   *
   * @param request the call
   */
  public static NDArray fullOfReal(Request request) {
    double value = Double.parseDouble(Requests.text(request, "value"));
    Promotion.checkHeld("value", value, Requests.dtype(request));
    return request.one();
  }

  /**
   * {@return the result of {@code sequenceMask}}
   *
   * @param request the call
   */
  public static NDArray sequenceMask(Request request) {
    Call call = Requests.resume(request);
    String text = request.parameter("value");
    if (text != null) {
      double value = Double.parseDouble(text);
      DType dtype = request.inputs().get(0).dtype();
      if (!dtype.isFloatingPoint()) {
        ExactNumbers.checkBelow((float) value == value ? 53 : 24, "value", value, dtype);
        Promotion.checkHeld("value", value, dtype);
      }
      call.putFloat("value", value);
    }
    return call.one();
  }

  /**
   * {@return the result of {@code clip}}
   *
   * @param request the call
   */
  public static NDArray clip(Request request) {
    NDArray a = request.inputs().get(0);
    String least = Requests.text(request, "a_min");
    String greatest = Requests.text(request, "a_max");
    double low = Double.parseDouble(least);
    double high = Double.parseDouble(greatest);
    checkReach(low, high, a.dtype());
    boolean dense = a.storageType() == StorageType.DENSE;
    boolean wide = a.dtype() == DType.INT32 || a.dtype() == DType.INT64;
    boolean floatsSuffice =
        a.dtype() == DType.FLOAT64
            ? !dense || ((float) low == low && (float) high == high)
            : !wide || (comparesExactly(low) && comparesExactly(high));
    if (floatsSuffice) {
      Call call = Requests.resume(request);
      call.putFloat("a_min", low);
      call.putFloat("a_max", high);
      return call.one();
    }
    if (!dense) {
      throw new IllegalArgumentException(
          "The bounds of a sparse integer array must be below 2^24: make the array dense first");
    }
    return StepScope.one(
        request,
        s ->
            s.cast(
                wide
                    ? s.np.clip(s.cast(a, DType.INT64), bound(least, a), bound(greatest, a))
                    : s.np.clip(a, low, high),
                a.dtype()));
  }

  /** Refuses bounds between which a narrow dtype has no value: the result would wrap around. */
  private static void checkReach(double low, double high, DType dtype) {
    boolean beyond =
        switch (dtype) {
          case UINT8 -> low > 255 || high < 0;
          case INT8 -> low > Byte.MAX_VALUE || high < Byte.MIN_VALUE;
          case INT32 -> low > Integer.MAX_VALUE || high < Integer.MIN_VALUE;
          default -> false;
        };
    if (beyond) {
      throw new IllegalArgumentException(
          "%s has no value from %s to %s: cast to a wider dtype".formatted(dtype, low, high));
    }
  }

  /** Whether every integer, once rounded to a float, is still on its own side of the bound. */
  private static boolean comparesExactly(double bound) {
    return !Double.isFinite(bound) || Math.abs(bound) < 0x1p24;
  }

  /** The bound of an int32 or int64 array, brought within that dtype. */
  private static long bound(String text, NDArray a) {
    long bound;
    if (text.matches("-?\\d+")) {
      bound = Long.parseLong(text);
    } else {
      double real = Double.parseDouble(text);
      // No long was rounded to a number beyond all of them.
      if (Double.isNaN(real) || (a.dtype() == DType.INT64 && Math.abs(real) <= 0x1p63)) {
        ExactNumbers.checkBelow(53, "A bound that is a double", real, a.dtype());
      }
      bound = (long) real;
    }
    return a.dtype() == DType.INT64
        ? bound
        : Math.max(Integer.MIN_VALUE, Math.min(bound, Integer.MAX_VALUE));
  }
}
