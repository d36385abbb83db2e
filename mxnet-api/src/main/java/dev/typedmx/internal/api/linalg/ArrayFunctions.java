package dev.typedmx.internal.api.linalg;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.NpTraceOptions;
import dev.typedmx.api.ops.OutOptions;
import dev.typedmx.internal.api.numpy.Products;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The products and rearrangements, which are built on those of {@code np()}. */
public final class ArrayFunctions {
  private ArrayFunctions() {}

  public static NDArray matrixTranspose(Scope scope, @Nullable NDArray out, NDArray a) {
    return Np.on(scope).swapaxes(Matrices.of("matrixTranspose", a).array(), -1, -2, into(out));
  }

  public static NDArray diagonal(Scope scope, @Nullable NDArray out, NDArray a, int offset) {
    return StepScope.one(
        scope, List.of(a), out, s -> s.np.diagonal(a, o -> o.offset(offset).axis1(-2).axis2(-1)));
  }

  public static NDArray trace(
      Scope scope, @Nullable NDArray out, NDArray a, int offset, @Nullable DType dtype) {
    Consumer<NpTraceOptions> last = o -> o.offset(offset).axis1(-2).axis2(-1);
    return StepScope.one(
        scope,
        List.of(a),
        out,
        s -> s.np.trace(a, dtype == null ? last : last.andThen(o -> o.dtype(dtype))));
  }

  public static NDArray cross(Scope scope, @Nullable NDArray out, NDArray a, NDArray b, int axis) {
    return StepScope.one(
        scope,
        List.of(a, b),
        out,
        s -> Products.cross(s, List.of(a, b), new int[] {axis, axis, axis}));
  }

  public static NDArray vecdot(Scope scope, @Nullable NDArray out, NDArray a, NDArray b, int axis) {
    return StepScope.one(scope, List.of(a, b), out, s -> dots(s, a, b, axis));
  }

  private static NDArray dots(StepScope s, NDArray a, NDArray b, int axis) {
    NDArray left = s.np.moveaxis(a, axis, -1);
    NDArray right = s.np.moveaxis(b, axis, -1);
    if (StepScope.unnotedShape(left).get(-1) != StepScope.unnotedShape(right).get(-1)) {
      throw new IllegalArgumentException(
          "vecdot needs vectors of one length on axis %s, but got shapes %s and %s"
              .formatted(axis, a.shape(), b.shape()));
    }
    NDArray products = s.np.multiply(left, right);
    return s.cast(s.np.sum(products, o -> o.axis(-1)), products.dtype());
  }

  public static NDArray outer(Scope scope, @Nullable NDArray out, NDArray a, NDArray b) {
    return Np.on(scope).outer(a, b, into(out));
  }

  public static NDArray tensordot(
      Scope scope, @Nullable NDArray out, NDArray a, NDArray b, int axes) {
    return Np.on(scope).tensordot(a, b, axes, into(out));
  }

  public static NDArray tensordot(
      Scope scope, @Nullable NDArray out, NDArray a, NDArray b, long[] axesA, long[] axesB) {
    return Np.on(scope).tensordot(a, b, axesA, axesB, into(out));
  }

  private static Consumer<OutOptions> into(@Nullable NDArray out) {
    return out == null ? o -> {} : o -> o.out(out);
  }
}
