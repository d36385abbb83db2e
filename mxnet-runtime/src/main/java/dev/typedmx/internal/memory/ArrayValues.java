package dev.typedmx.internal.memory;

import dev.typedmx.Shape;
import dev.typedmx.StorageType;

/** Finds the range of an array's values without an operator, which a recording would see. */
public final class ArrayValues {
  private ArrayValues() {}

  /** The least and the greatest value, both NaN if one is; or nothing for an empty array. */
  public static double[] range(ArrayHandle array) {
    long size = array.layout().shape().size();
    if (array.layout().storageType() == StorageType.DENSE) {
      return scan(array, 0, size, size);
    }
    try (SparseParts parts = SparseParts.of(array)) {
      double[] stored = range(parts.values());
      if (parts.values().layout().shape().size() == size) {
        return stored;
      }
      return stored.length == 0
          ? new double[2]
          : new double[] {Math.min(0, stored[0]), Math.max(0, stored[1])};
    }
  }

  /** The range at one position of an axis, or nothing if there is no such position. */
  public static double[] range(ArrayHandle array, int axis, long index) {
    Shape shape = array.layout().shape();
    if (axis < -shape.ndim() || axis >= shape.ndim() || index < 0 || index >= shape.get(axis)) {
      return new double[0];
    }
    long run = 1;
    for (int inner = Math.floorMod(axis, shape.ndim()) + 1; inner < shape.ndim(); inner++) {
      run *= shape.get(inner);
    }
    if (array.layout().storageType() == StorageType.DENSE) {
      return scan(array, index * run, run, run * shape.get(axis));
    }
    try (SparseParts parts = SparseParts.of(array)) {
      ArrayHandle dense = parts.toDense();
      try {
        return range(dense, axis, index);
      } finally {
        dense.close();
      }
    }
  }

  /** Looks at runs of elements that lie a stride apart. */
  private static double[] scan(ArrayHandle dense, long first, long run, long stride) {
    long size = dense.layout().shape().size();
    if (size == 0) {
      return new double[0];
    }
    return dense.read(
        elements -> {
          double least = Double.POSITIVE_INFINITY;
          double greatest = Double.NEGATIVE_INFINITY;
          for (long start = first; start < size; start += stride) {
            for (long i = start; i < start + run; i++) {
              double value = elements.getDouble(i);
              least = Math.min(least, value);
              greatest = Math.max(greatest, value);
            }
          }
          return new double[] {least, greatest};
        });
  }
}
