package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;

/** New arrays. Sequences are worked out in int64 or float64, whatever dtype is asked for. */
public final class Creation {
  private Creation() {}

  /**
   * {@return the result of {@code full}}
   *
   * @param request the call
   */
  public static NDArray full(Request request) {
    Parameters p = new Parameters(request);
    boolean whole = p.integer("value_type") == 0;
    Number value = p.number(whole ? "int_value" : "double_value");
    DType dtype = p.dtype(whole ? DType.INT64 : DType.FLOAT32);
    Promotion.checkHeld("fillValue", value, dtype);
    return StepScope.one(request, s -> s.full(Shape.of(p.integers("shape")), value, dtype));
  }

  /**
   * {@return the result of {@code fullLike}}
   *
   * @param request the call
   */
  public static NDArray fullLike(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    Promotion.checkHeld("fillValue", p.number("fill_value"), p.dtype(a.dtype()));
    return StepScope.one(
        request,
        s ->
            s.keepsFree(a)
                ? s.broadcastLike(s.constant(p.number("fill_value"), p.dtype(a.dtype())), a)
                : s.full(a.shape(), p.number("fill_value"), p.dtype(a.dtype())));
  }

  /**
   * {@return the result of {@code blackman}}
   *
   * @param request the call
   */
  public static NDArray blackman(Request request) {
    return window(request, 0.42, 0.5, 0.08);
  }

  /**
   * {@return the result of {@code hamming}}
   *
   * @param request the call
   */
  public static NDArray hamming(Request request) {
    return window(request, 0.54, 0.46, 0);
  }

  /**
   * {@return the result of {@code hanning}}
   *
   * @param request the call
   */
  public static NDArray hanning(Request request) {
    return window(request, 0.5, 0.5, 0);
  }

  /**
   * {@return the result of {@code eye} or {@code tri}}
   *
   * @param request the call
   */
  public static NDArray matrix(Request request) {
    Parameters p = new Parameters(request);
    DType dtype = p.dtype(DType.FLOAT32);
    return StepScope.one(
        request,
        s -> {
          Call call = request.call(s, List.of());
          call.putLong("M", p.integer("M", p.integer("N")));
          call.putDType("dtype", Promotion.carrier(dtype));
          return s.as(call.one(), dtype);
        });
  }

  /**
   * {@return the result of {@code arange}}
   *
   * @param request the call
   */
  public static NDArray arange(Request request) {
    Parameters p = new Parameters(request);
    boolean whole = p.isInteger("stop");
    Number start = p.number("start");
    Number stop = p.number("stop");
    Number step = p.number("step");
    double span =
        whole
            ? (double) Math.subtractExact(stop.longValue(), start.longValue())
            : stop.doubleValue() - start.doubleValue();
    double steps = Math.ceil(span / step.doubleValue());
    if (!Double.isFinite(steps)) {
      throw new IllegalArgumentException(
          "There is no counting from " + start + " to " + stop + " in steps of " + step);
    }
    long count =
        whole
            ? -Math.floorDiv(start.longValue() - stop.longValue(), step.longValue())
            // A step that dwarfs the span makes their ratio 0, but the start is still reached.
            : Math.max((long) steps, Math.signum(span) * step.doubleValue() > 0 ? 1 : 0);
    return StepScope.one(
        request,
        s ->
            s.as(
                sequence(s, start, step, Math.max(0, count), whole ? DType.INT64 : DType.FLOAT64),
                p.dtype(whole ? DType.INT64 : DType.FLOAT32)));
  }

  private static NDArray window(Request request, double level, double first, double second) {
    Parameters p = new Parameters(request);
    long m = p.integer("M");
    return StepScope.one(
        request,
        s -> {
          NDArray steps = sequence(s, 1.0 - (double) m, 2.0, Math.max(0, m), DType.FLOAT64);
          NDArray angles = s.np.multiply(steps, Math.PI / (double) Math.max(1, m - 1));
          NDArray slow = s.np.multiply(s.np.cos(angles), first);
          NDArray fast = s.np.multiply(s.np.cos(s.np.add(angles, angles)), second);
          return s.as(s.np.add(s.np.add(slow, level), fast), p.dtype(DType.FLOAT32));
        });
  }

  static NDArray sequence(StepScope s, Number start, Number step, long count, DType dtype) {
    if (count == 0) {
      return s.zeros(Shape.of(0), dtype);
    }
    if (count == 1) {
      return s.full(Shape.of(1), start, dtype);
    }
    NDArray places = s.bare.npArange(0, o -> o.stop((double) count).dtype(dtype));
    return s.np.add(s.np.multiply(places, s.constant(step, dtype)), s.constant(start, dtype));
  }
}
