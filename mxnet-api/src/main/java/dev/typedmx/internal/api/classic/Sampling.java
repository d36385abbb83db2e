package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;

/** The classic samplers whose parameters are numbers. */
public final class Sampling {
  private Sampling() {}

  /**
   * {@return samples in the shape asked for, or else that of {@code out}, or else one sample}
   *
   * @param request the call
   */
  public static NDArray draw(Request request) {
    Call call = Requests.resume(request);
    if (request.parameter("shape") == null) {
      NDArray out = Requests.out(request);
      call.putShape("shape", out == null ? Shape.of(1) : out.shape());
    }
    return call.one();
  }

  /**
   * {@return the result of {@code randint}}
   *
   * @param request the call
   */
  public static NDArray randint(Request request) {
    long low = Long.parseLong(Requests.text(request, "low"));
    long high = Long.parseLong(Requests.text(request, "high"));
    if (high <= low || high - low < 0) {
      throw new IllegalArgumentException(
          "randint needs high above low, by less than 2^63, but low is %s and high is %s"
              .formatted(low, high));
    }
    if (Requests.dtype(request) == DType.INT32
        && (low < Integer.MIN_VALUE || high - 1 > Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(
          "int32 cannot hold the integers from " + low + " up to " + high + ": use int64");
    }
    return draw(request);
  }
}
