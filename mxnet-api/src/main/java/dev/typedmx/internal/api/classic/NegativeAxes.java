package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.stream.LongStream;

/** Counts axes from the start, for operators that cannot count them from the end. */
public final class NegativeAxes {
  private NegativeAxes() {}

  /**
   * {@return the results of a call whose {@code axis} is a tuple}
   *
   * @param request the call
   */
  public static List<NDArray> ofTuple(Request request) {
    Call call = request.call(request.scope(), request.inputs());
    call.putLongs("axis", axes(request));
    return call.all();
  }

  /**
   * {@return the results of a call that has one {@code axis}}
   *
   * @param request the call
   */
  public static List<NDArray> ofOne(Request request) {
    Call call = request.call(request.scope(), request.inputs());
    call.putLong("axis", axes(request)[0]);
    return call.all();
  }

  private static long[] axes(Request request) {
    int ndim = StepScope.unnotedShape(request.inputs().get(0)).ndim();
    return LongStream.of(new Parameters(request).integers("axis"))
        .map(axis -> axis < 0 ? axis + ndim : axis)
        .toArray();
  }
}
