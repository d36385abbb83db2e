package dev.typedmx.internal.value;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import java.util.Locale;

/** What never changes about an array. */
public record Layout(Shape shape, DType dtype, StorageType storageType, Device device) {
  public static Layout dense(Shape shape, DType dtype, Device device) {
    return new Layout(
        requireNonNull(shape, "shape"), requireNonNull(dtype, "dtype"), StorageType.DENSE, device);
  }

  /** The size of all the elements, stored or not. It refuses a shape that no array can have. */
  public long bytes() {
    long size = shape.size();
    // The library pads and rounds sizes without checking for overflow.
    if (size > (1L << 62) / dtype.byteSize()) {
      throw new IllegalArgumentException("An array of " + this + " is too large");
    }
    return size * dtype.byteSize();
  }

  /** The layout of a sparse array's stored values. It refuses a wrong number of axes. */
  public Layout storedValues(int indexCount) {
    boolean csr = storageType == StorageType.CSR;
    if (csr ? shape.ndim() != 2 : shape.ndim() == 0) {
      throw new IllegalArgumentException(
          (csr ? "A CSR array needs two axes" : "A row-sparse array needs an axis")
              + ", but the shape is "
              + shape);
    }
    long[] extents = csr ? new long[1] : shape.toArray();
    extents[0] = indexCount;
    return dense(Shape.of(extents), dtype, device);
  }

  @Override
  public String toString() {
    String sparse = " " + storageType.name().toLowerCase(Locale.ROOT);
    return dtype.numpyName() + " " + shape + (storageType == StorageType.DENSE ? "" : sparse);
  }
}
