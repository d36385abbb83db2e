package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.guards.Dtypes;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.BinaryOperator;

/** Runs an operator that is right once its operands are in a fitting dtype. */
public final class Operands {
  private Operands() {}

  /**
   * {@return the result in the operands' common dtype}
   *
   * @param request the call
   */
  public static NDArray common(Request request) {
    DType dtype = dtype(request);
    return run(request, Promotion.working(dtype), dtype);
  }

  /**
   * {@return the result for two arrays, which the library promotes itself wherever it safely can}
   *
   * @param request the call
   */
  public static NDArray mixed(Request request) {
    DType a = request.inputs().get(0).dtype();
    DType b = request.inputs().get(1).dtype();
    return a == b || Dtypes.mix(a.numpyName(), b.numpyName()) ? request.one() : common(request);
  }

  /**
   * {@return the result in the common dtype, with bools taken as int8}
   *
   * @param request the call
   */
  public static NDArray numeric(Request request) {
    DType dtype = Promotion.numeric(dtype(request));
    return run(request, Promotion.working(dtype), dtype);
  }

  /**
   * {@return the result of an operator that only moves values}
   *
   * @param request the call
   */
  public static NDArray moved(Request request) {
    DType dtype = dtype(request);
    return run(request, Promotion.carrier(dtype), dtype);
  }

  /**
   * {@return the result in the common dtype, with integers taken as reals}
   *
   * @param request the call
   */
  public static NDArray real(Request request) {
    DType dtype = realDtype(request);
    return run(request, Promotion.working(dtype), dtype);
  }

  /**
   * {@return the arrays joined} For concatenation, which cannot always flatten its inputs itself.
   *
   * @param request the call
   */
  public static NDArray joined(Request request) {
    Parameters p = new Parameters(request);
    // Each line has one of these names for it.
    if (p.has("dim") || p.has("axis")) {
      return moved(request);
    }
    return Joining.flattened(request).get(0);
  }

  /**
   * {@return the result for arrays that must have one shape} For an operator that would stack
   * arrays of one size, whatever their shapes.
   *
   * @param request the call
   */
  public static NDArray alike(Request request) {
    List<Shape> shapes = request.inputs().stream().map(StepScope::unnotedShape).distinct().toList();
    if (shapes.size() > 1) {
      throw new IllegalArgumentException("The arrays must have one shape, but have " + shapes);
    }
    return moved(request);
  }

  /**
   * {@return a result for each input, from a call of its own} For an operator that has an output
   * for each input, and wants them all in one dtype.
   *
   * @param request the call
   */
  public static List<NDArray> separately(Request request) {
    return StepScope.all(
        request, s -> request.inputs().stream().map(a -> s.run(request, a)).toList());
  }

  /** The dtype that the inputs, and the scalar if there is one, have in common. */
  static DType dtype(Request request) {
    DType dtype = Promotion.of(request.inputs());
    return dtype.isFloatingPoint() || request.parameter("scalar") == null
        ? dtype
        : Promotion.with(dtype, new Parameters(request).number("scalar"));
  }

  public static DType realDtype(Request request) {
    return Promotion.real(Promotion.of(request.inputs()));
  }

  /** Computes a function of two operands, either of which may be the request's scalar. */
  static NDArray apply(
      StepScope s, Request request, DType dtype, BinaryOperator<NDArray> function) {
    List<NDArray> inputs = s.as(request.inputs(), dtype);
    if (inputs.size() == 2) {
      return function.apply(inputs.get(0), inputs.get(1));
    }
    // A call by name may leave it out.
    Parameters p = new Parameters(request);
    NDArray scalar = s.constant(p.has("scalar") ? p.number("scalar") : Long.valueOf(1), dtype);
    boolean reversed = Group.NUMBER_FIRST.has(request.operator().name());
    return reversed ? function.apply(scalar, inputs.get(0)) : function.apply(inputs.get(0), scalar);
  }

  static NDArray run(Request request, DType working, DType wanted) {
    boolean ready = working == wanted;
    for (NDArray input : request.inputs()) {
      ready &= input.dtype() == working;
    }
    if (ready) {
      return request.one();
    }
    return StepScope.one(
        request,
        s -> {
          NDArray result = request.call(s, s.as(request.inputs(), working)).one();
          // A comparison's result stays bool.
          return result.dtype() == working ? s.as(result, wanted) : result;
        });
  }
}
