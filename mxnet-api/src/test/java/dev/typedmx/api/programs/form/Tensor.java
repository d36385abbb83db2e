package dev.typedmx.api.programs.form;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;

/** An array's values in Java. Reals are held as doubles, and integers and bools as longs. */
public final class Tensor {
  private final DType dtype;
  private final int[] shape;
  private final double[] reals;
  private final long[] wholes;

  private Tensor(DType dtype, int[] shape, double[] reals, long[] wholes) {
    this.dtype = dtype;
    this.shape = shape;
    this.reals = reals;
    this.wholes = wholes;
  }

  public static Tensor of(DType dtype, int[] shape, double[] reals) {
    return new Tensor(dtype, shape, reals, new long[0]);
  }

  public static Tensor of(DType dtype, int[] shape, long[] wholes) {
    double[] reals = new double[wholes.length];
    Arrays.setAll(reals, i -> (double) wholes[i]);
    return new Tensor(dtype, shape, reals, wholes);
  }

  public static Tensor of(int[] shape, double[] reals) {
    return of(DType.FLOAT64, shape, reals);
  }

  public static Tensor read(NDArray array) {
    // No program keeps such a result, and its copy could fill the worker's heap.
    if (array.shape().size() > 1 << 20) {
      throw new IllegalArgumentException("The tester reads no array of over a million elements");
    }
    int[] shape = extentsOf(array);
    if (array.dtype() == DType.FLOAT32) {
      float[] floats = array.toFloatArray();
      double[] reals = new double[floats.length];
      for (int i = 0; i < reals.length; i++) {
        reals[i] = floats[i];
      }
      return of(DType.FLOAT32, shape, reals);
    }
    return array.dtype().isFloatingPoint()
        ? of(array.dtype(), shape, array.toDoubleArray())
        : of(array.dtype(), shape, array.toLongArray());
  }

  public static int[] extentsOf(NDArray array) {
    return Arrays.stream(array.shape().toArray()).mapToInt(Math::toIntExact).toArray();
  }

  public static int sizeOf(int[] shape) {
    int size = 1;
    for (int extent : shape) {
      size = Math.multiplyExact(size, extent);
    }
    return size;
  }

  public NDArray toArray(MX mx) {
    Shape extents = Shape.of(Arrays.stream(shape).asLongStream().toArray());
    if (dtype == DType.FLOAT32) {
      float[] floats = new float[reals.length];
      for (int i = 0; i < floats.length; i++) {
        floats[i] = (float) reals[i];
      }
      return mx.array(floats, extents);
    }
    return isReal() ? mx.array(reals, extents, dtype) : mx.array(wholes, extents, dtype);
  }

  public DType dtype() {
    return dtype;
  }

  public boolean isReal() {
    return dtype.isFloatingPoint();
  }

  public int[] shape() {
    return shape.clone();
  }

  public int size() {
    return reals.length;
  }

  /** The values, not to be changed. Large integers are rounded. */
  public double[] reals() {
    return reals;
  }

  /** The values of integers or bools, not to be changed. */
  public long[] wholes() {
    return wholes;
  }

  /** Float64 in place of any real dtype. */
  public Tensor widened() {
    return isReal() ? of(shape, reals) : this;
  }

  /** Float32 in place of any real dtype. */
  public Tensor narrowed() {
    return isReal() ? of(DType.FLOAT32, shape, reals) : this;
  }

  /** Reals of the same dtype and shape, each computed from its position. */
  public Tensor with(IntToDoubleFunction element) {
    double[] others = new double[reals.length];
    Arrays.setAll(others, element);
    return of(dtype, shape, others);
  }

  public boolean all(DoublePredicate test) {
    for (double real : reals) {
      if (!test.test(real)) {
        return false;
      }
    }
    return true;
  }

  /** The largest finite magnitude. */
  public double largest() {
    double largest = 0;
    for (double real : reals) {
      double magnitude = Math.abs(real);
      if (magnitude > largest && magnitude != Double.POSITIVE_INFINITY) {
        largest = magnitude;
      }
    }
    return largest;
  }

  /** The root mean square, with zero for what is not finite. */
  public double typical() {
    double sum = 0;
    for (double real : reals) {
      sum += Double.isFinite(real) ? real * real : 0;
    }
    return Math.sqrt(sum / Math.max(1, reals.length));
  }

  public boolean hasShapeOf(Tensor other) {
    return Arrays.equals(shape, other.shape);
  }

  /** Whether shape and values are the same to the last bit. */
  public boolean isSameAs(Tensor other) {
    return hasShapeOf(other)
        && Arrays.equals(reals, other.reals)
        && Arrays.equals(wholes, other.wholes);
  }

  public String text(int position) {
    return isReal() ? Double.toString(reals[position]) : Long.toString(wholes[position]);
  }

  @Override
  public String toString() {
    return dtype.numpyName() + Arrays.toString(shape);
  }
}
