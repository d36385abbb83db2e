package dev.typedmx.internal.api;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The operator calls behind one composite method. Closing it frees all that they made, except what
 * was kept. They run in the caller's own scope, so that its modes apply.
 */
public final class OperatorChain implements AutoCloseable {
  /** The most axes that the library's slicing, broadcasting and reducing kernels take. */
  public static final int MAX_KERNEL_AXES = 5;

  private final Scope scope;
  private final List<NDArray> made = new ArrayList<>();

  /**
   * Starts a chain.
   *
   * @param scope runs the calls, and owns what is kept
   */
  public OperatorChain(Scope scope) {
    this.scope = scope;
  }

  /** {@return the scope that runs the calls} */
  public Scope scope() {
    return scope;
  }

  /**
   * {@return a dtype that the indexing operators take, and from which a cast back loses nothing}
   *
   * @param dtype an array's own
   */
  public static DType carrier(DType dtype) {
    return switch (dtype) {
      case INT16, UINT16 -> DType.INT32;
      case UINT32, UINT64 -> DType.INT64;
      case BFLOAT16 -> DType.FLOAT32;
      default -> dtype;
    };
  }

  /**
   * {@return the outputs of an operator}
   *
   * @param op its native name
   * @param params its parameters
   * @param inputs its inputs
   */
  public List<NDArray> all(String op, Map<String, String> params, NDArray... inputs) {
    List<NDArray> outputs = scope.invoke(op, List.of(inputs), params);
    made.addAll(outputs);
    return outputs;
  }

  /**
   * {@return the first output of an operator}
   *
   * @param op its native name
   * @param params its parameters
   * @param inputs its inputs
   */
  public NDArray run(String op, Map<String, String> params, NDArray... inputs) {
    return all(op, params, inputs).get(0);
  }

  /**
   * {@return the first output of an operator that needs no parameters}
   *
   * @param op its native name
   * @param inputs its inputs
   */
  public NDArray run(String op, NDArray... inputs) {
    return run(op, Map.of(), inputs);
  }

  /**
   * Runs an operator into an existing array.
   *
   * @param out the array to write
   * @param op the operator's native name
   * @param params its parameters
   * @param inputs its inputs
   */
  public void into(NDArray out, String op, Map<String, String> params, NDArray... inputs) {
    scope.invoke(op, List.of(inputs), params, List.of(out));
  }

  /**
   * {@return an array made elsewhere, which now closes with the chain unless it is kept}
   *
   * @param array a new array
   */
  public NDArray own(NDArray array) {
    made.add(array);
    return array;
  }

  /**
   * {@return an array of integers}
   *
   * @param values the elements
   * @param shape its shape
   * @param dtype its dtype
   */
  public NDArray array(long[] values, Shape shape, DType dtype) {
    return own(scope.array(values, shape, dtype));
  }

  /**
   * {@return an array of reals}
   *
   * @param values the elements
   * @param shape its shape
   * @param dtype its dtype
   */
  public NDArray array(double[] values, Shape shape, DType dtype) {
    return own(scope.array(values, shape, dtype));
  }

  /**
   * {@return a number as a 0-d array} Unlike a parameter, this passes no parser.
   *
   * @param value the number
   * @param dtype its dtype
   */
  public NDArray number(double value, DType dtype) {
    return array(new double[] {value}, Shape.of(), dtype);
  }

  /**
   * {@return an array of zeros}
   *
   * @param shape its shape, which may have no elements
   * @param dtype its dtype
   */
  public NDArray zeros(Shape shape, DType dtype) {
    return shape.size() == 0
        ? array(new long[0], shape, dtype)
        : run("_npi_zeros", Map.of("shape", shape.toString(), "dtype", dtype.numpyName()));
  }

  /**
   * {@return an array, or a copy of it, that is dense and has a dtype}
   *
   * @param a the array
   * @param dtype the dtype
   */
  public NDArray cast(NDArray a, DType dtype) {
    if (a.storageType() != StorageType.DENSE) {
      return cast(run("cast_storage", Map.of("stype", "default"), a), dtype);
    }
    if (a.dtype() == dtype) {
      return a;
    }
    return a.shape().size() == 0
        ? zeros(a.shape(), dtype)
        : run("Cast", Map.of("dtype", dtype.numpyName()), a);
  }

  /**
   * {@return an array, or a copy of it, that has a shape}
   *
   * @param a the array
   * @param shape with as many elements
   */
  public NDArray reshape(NDArray a, Shape shape) {
    return a.shape().equals(shape)
        ? a
        : run("_np_reshape", Map.of("newshape", shape.toString()), a);
  }

  /**
   * {@return an array, or a copy of it, repeated to fill a shape}
   *
   * @param a the array
   * @param shape one that it broadcasts to
   */
  public NDArray broadcast(NDArray a, Shape shape) {
    if (a.shape().size() == shape.size()) {
      return reshape(a, shape);
    }
    if (shape.size() == 0) {
      return zeros(shape, a.dtype());
    }
    if (shape.ndim() <= MAX_KERNEL_AXES) {
      return run("_npi_broadcast_to", Map.of("shape", shape.toString()), a);
    }
    NDArray grown = a;
    long inner = 1;
    for (int axis = -1; axis >= -shape.ndim(); axis--) {
      long extent = shape.get(axis);
      if (extent > 1 && (-axis > a.shape().ndim() || a.shape().get(axis) == 1)) {
        long outer = grown.shape().size() / inner;
        grown =
            broadcast(reshape(grown, Shape.of(outer, 1, inner)), Shape.of(outer, extent, inner));
      }
      inner *= extent;
    }
    return reshape(grown, shape);
  }

  /**
   * {@return a result that outlives the chain} It is copied unless the chain made it, so that the
   * caller never gets back an argument.
   *
   * @param result the array
   */
  public NDArray keep(NDArray result) {
    return made.remove(result) ? result : keep(run("_npi_copy", result));
  }

  /**
   * {@return the array that holds a result, and outlives the chain}
   *
   * @param result the array
   * @param out where to copy it, or null to keep it
   * @throws IllegalArgumentException if {@code out} has another shape or dtype
   */
  public NDArray keep(NDArray result, @Nullable NDArray out) {
    if (out == null) {
      return keep(result);
    }
    checkFits(result, out);
    into(out, "_npi_copy", Map.of(), result);
    return out;
  }

  /**
   * Refuses to copy a result into an array of another shape or dtype.
   *
   * @param result the result
   * @param out where the caller wants it
   */
  public static void checkFits(NDArray result, NDArray out) {
    if (!out.shape().equals(result.shape()) || out.dtype() != result.dtype()) {
      throw new IllegalArgumentException(
          "The result is %s of shape %s, but out is %s of shape %s"
              .formatted(
                  result.dtype().numpyName(),
                  result.shape(),
                  out.dtype().numpyName(),
                  out.shape()));
    }
  }

  @Override
  public void close() {
    made.forEach(NDArray::close);
  }
}
