package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.spi.Request;

/** Arrays of one value, or of even steps. The library's operators take only doubles. */
public final class Fills {
  private Fills() {}

  /**
   * {@return the result of {@code full}}
   *
   * @param request the call
   */
  public static NDArray full(Request request) {
    Parameters p = new Parameters(request);
    DType dtype = p.dtype(p.isInteger("value") ? DType.INT64 : DType.FLOAT32);
    Promotion.checkHeld("fillValue", p.number("value"), dtype);
    Shape shape = Shape.of(p.integers("shape"));
    return StepScope.one(request, s -> full(s, shape, p.number("value"), dtype));
  }

  static NDArray full(StepScope s, Shape shape, Number value, DType dtype) {
    try (OperatorChain chain = new OperatorChain(s)) {
      NDArray exact =
          value instanceof Long
              ? chain.array(new long[] {value.longValue()}, Shape.of(), DType.INT64)
              : chain.number(value.doubleValue(), DType.FLOAT64);
      NDArray one = chain.cast(chain.cast(exact, OperatorChain.carrier(dtype)), dtype);
      return chain.keep(chain.broadcast(one, shape));
    }
  }

  /**
   * {@return the result of {@code linspace}}
   *
   * @param request the call
   */
  public static NDArray linspace(Request request) {
    return Creation.linspace(request, "start", "stop");
  }
}
