package dev.typedmx.internal.value;

import dev.typedmx.Shape;
import dev.typedmx.StorageType;

/** The rules that the parts of a sparse array must keep. */
public final class SparseFormat {
  private SparseFormat() {}

  /** Throws IllegalArgumentException unless the parts fit the layout and each other. */
  public static void validateExtents(Layout layout, Layout values, long[] indices, long[] indptr) {
    Shape shape = layout.shape();
    boolean csr = layout.storageType() == StorageType.CSR;
    // Refuses negative extents and overflow.
    layout.bytes();
    Shape expected = layout.storedValues(indices.length).shape();
    if (values.storageType() != StorageType.DENSE || !values.shape().equals(expected)) {
      throw new IllegalArgumentException(
          "With %s indices, values must be dense with shape %s, but it is %s"
              .formatted(indices.length, expected, values));
    }
    if (!csr) {

      return;
    }
    if (indptr.length - 1 != shape.get(0)) {
      throw new IllegalArgumentException(
          "indptr needs one entry more than the %s rows, but has %s"
              .formatted(shape.get(0), indptr.length));
    }
    if (indptr[0] != 0 || indptr[indptr.length - 1] != indices.length) {
      throw new IllegalArgumentException(
          "indptr must start at 0 and end at the number of values, " + indices.length);
    }
    for (int row = 1; row < indptr.length; row++) {
      if (indptr[row] < indptr[row - 1] || indptr[row] > indices.length) {
        throw new IllegalArgumentException(
            "indptr must never decrease or pass its last entry, but entry %s is %s"
                .formatted(row, indptr[row]));
      }
    }
  }

  /** Refuses indices of the right extents unless they ascend in range. */
  public static void validateOrder(Layout layout, long[] indices, long[] indptr) {
    if (layout.storageType() != StorageType.CSR) {
      checkAscending(indices, 0, indices.length, layout.shape().get(0));
    }
    for (int row = 1; row < indptr.length; row++) {
      checkAscending(indices, (int) indptr[row - 1], (int) indptr[row], layout.shape().get(1));
    }
  }

  private static void checkAscending(long[] indices, int from, int to, long extent) {
    for (int i = from; i < to; i++) {
      if (indices[i] < 0 || indices[i] >= extent) {
        throw new IllegalArgumentException(
            "indices[" + i + "] is " + indices[i] + ", outside an axis of extent " + extent);
      }
      if (i > from && indices[i] <= indices[i - 1]) {
        throw new IllegalArgumentException(
            "indices must ascend without repeats, but indices[%s] is %s after %s"
                .formatted(i, indices[i], indices[i - 1]));
      }
    }
  }
}
