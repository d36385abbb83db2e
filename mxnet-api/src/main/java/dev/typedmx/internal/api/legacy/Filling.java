package dev.typedmx.internal.api.legacy;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.spi.LegacyCall;

/** Runs the legacy functions that fill arrays, once their arguments are known to fit. */
public final class Filling {
  private Filling() {}

  public static NDArray setValue(LegacyCall call) {
    double value = call.number("src");
    DType dtype = call.out().get(0).dtype();
    if (!dtype.isFloatingPoint() && !holds(dtype, value)) {
      throw new IllegalArgumentException(
          "%s sends its value as a float, and cannot put %s exactly into an array of %s"
              .formatted(call, value, dtype.numpyName()));
    }
    return call.one();
  }

  public static NDArray onehotEncode(LegacyCall call) {
    Shape matrix = matrix(call, 1);
    checkIndices(call, 0, matrix);
    return call.one();
  }

  public static NDArray fillElement(LegacyCall call) {
    Shape matrix = matrix(call, 0);
    require(call, "values", input(call, 1), Shape.of(matrix.get(0)));
    call.out().forEach(out -> require(call, "out", out, matrix));
    checkIndices(call, 2, matrix);
    return call.one();
  }

  private static boolean holds(DType dtype, double value) {
    boolean unsigned = dtype == DType.BOOL || dtype.numpyName().startsWith("u");
    double end = dtype == DType.BOOL ? 2 : Math.scalb(unsigned ? 1.0 : 0.5, 8 * dtype.byteSize());
    return value == Math.rint(value)
        && value == (float) value
        && value >= (unsigned ? 0 : -end)
        && value < end;
  }

  private static Shape matrix(LegacyCall call, int slot) {
    NDArray matrix = input(call, slot);
    if (matrix.shape().ndim() != 2) {
      throw new IllegalArgumentException(
          call + " needs a matrix, but its shape is " + matrix.shape());
    }
    require(call, "matrix", matrix, matrix.shape());
    return matrix.shape();
  }

  private static void checkIndices(LegacyCall call, int slot, Shape matrix) {
    require(call, "indices", input(call, slot), Shape.of(matrix.get(0)));
    float[] indices = input(call, slot).toFloatArray();
    for (int row = 0; row < indices.length; row++) {
      float index = indices[row];
      if (index != Math.rint(index) || index < 0 || (long) index >= matrix.get(1)) {
        throw new IllegalArgumentException(
            "%s needs whole indices from 0 to %s, but that of row %s is %s"
                .formatted(call, matrix.get(1) - 1, row, index));
      }
    }
  }

  private static void require(LegacyCall call, String name, NDArray array, Shape shape) {
    if (array.dtype() != DType.FLOAT32 || !array.shape().equals(shape)) {
      throw new IllegalArgumentException(
          "%s needs %s to be float32 %s, not %s %s"
              .formatted(call, name, shape, array.dtype().numpyName(), array.shape()));
    }
  }

  private static NDArray input(LegacyCall call, int slot) {
    return requireNonNull(call.input(slot));
  }
}
