package dev.typedmx.internal.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.NpDtypeOptions;
import dev.typedmx.internal.api.Operators.Group;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Functions that choose each element from among their operands, which may be numbers. */
public final class Choices {
  private Choices() {}

  /**
   * {@return the result of {@code where}}
   *
   * @param request the call
   */
  public static NDArray where(Request request) {
    Parameters p = new Parameters(request);
    List<NDArray> inputs = request.inputs();
    if (inputs.size() == 3
        && request.out().isEmpty()
        && suitKernel(inputs.get(0), inputs.get(1), inputs.get(2))) {
      return request.one();
    }
    return StepScope.one(
        request,
        s -> {
          if (inputs.size() == 3) {
            return pick(s, inputs.get(0), inputs.get(1), inputs.get(2));
          }
          if (inputs.size() == 1) {
            DType dtype = p.isInteger("x") ? DType.INT64 : DType.FLOAT32;
            return pick(
                s,
                inputs.get(0),
                s.constant(p.number("x"), dtype),
                s.constant(p.number("y"), dtype));
          }
          NDArray array = inputs.get(1);
          NDArray number = beside(s, array, p.number("scalar"));
          return Group.NUMBER_FIRST.has(request.operator().name())
              ? pick(s, inputs.get(0), number, array)
              : pick(s, inputs.get(0), array, number);
        });
  }

  /**
   * {@return the result of {@code clip}}
   *
   * @param request the call
   */
  public static NDArray clip(Request request) {
    Parameters p = new Parameters(request);
    NDArray a = request.inputs().get(0);
    return StepScope.one(
        request,
        s -> clip(s.np, a, beside(s, a, p.number("a_min")), beside(s, a, p.number("a_max"))));
  }

  /**
   * {@return an array with its elements held between bounds}
   *
   * @param scope owns the result
   * @param out receives the result, unless it is null
   * @param a the array
   * @param least the lower bounds
   * @param greatest the upper bounds
   * @param dtype the dtype to compute in, unless it is null
   */
  public static NDArray clip(
      Scope scope,
      @Nullable NDArray out,
      NDArray a,
      NDArray least,
      NDArray greatest,
      @Nullable DType dtype) {
    Consumer<NpDtypeOptions> in = dtype == null ? o -> {} : o -> o.dtype(dtype);
    return StepScope.one(
        scope, List.of(), out, s -> s.np.minimum(s.np.maximum(a, least, in), greatest, in));
  }

  private static NDArray clip(Np np, NDArray a, NDArray least, NDArray greatest) {
    return np.minimum(np.maximum(a, least), greatest);
  }

  private static NDArray beside(StepScope s, NDArray array, Number number) {
    return s.constant(number, Promotion.with(array.dtype(), number));
  }

  private static boolean suitKernel(NDArray condition, NDArray x, NDArray y) {
    Shape shape = StepScope.unnotedShape(condition);
    return condition.dtype() == DType.BOOL
        && x.dtype() == y.dtype()
        && x.dtype() == Promotion.carrier(x.dtype())
        && shape.equals(StepScope.unnotedShape(x))
        && shape.equals(StepScope.unnotedShape(y))
        && shape.size() > 0
        && shape.ndim() <= StepScope.MAX_KERNEL_AXES;
  }

  private static NDArray pick(StepScope s, NDArray condition, NDArray x, NDArray y) {
    DType dtype = Promotion.of(x.dtype(), y.dtype());
    List<NDArray> operands = List.of(condition, x, y);
    Shape shape = Grids.sharedShape(operands, StepScope::unnotedShape);
    // The library stretches an extent of 0 to 1, and then dies reading it.
    if (shape.size() == 0) {
      return s.zeros(Grids.sharedShape(operands, NDArray::shape), dtype);
    }
    if (shape.ndim() > StepScope.MAX_KERNEL_AXES) {
      List<NDArray> full = Grids.broadcast(s, operands);
      List<NDArray> flat = full.stream().map(s.np::ravel).toList();
      return s.nd.reshapeLike(pick(s, flat.get(0), flat.get(1), flat.get(2)), full.get(0));
    }
    DType carrier = Promotion.carrier(dtype);
    return s.as(
        s.bare.npWhere(s.as(condition, DType.BOOL), s.as(x, carrier), s.as(y, carrier)), dtype);
  }
}
