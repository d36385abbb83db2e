package dev.typedmx.internal.api.arrays;

import dev.typedmx.DType;
import dev.typedmx.StorageType;
import java.util.List;

/** The numbers that mark the parts of a {@code .params} file. */
final class ParamsFormat {
  static final long FILE = 0x112;

  /** Extents have 64 bits. Before this, an array had no mark and began with its rank. */
  static final int V1 = 0xF993FAC8;

  /** Adds the storage type. An array without axes is a placeholder. */
  static final int V2 = 0xF993FAC9;

  /** NumPy's shapes: an array without axes has one element, and a placeholder has rank -1. */
  static final int V3 = 0xF993FACA;

  static final int CPU = 1;

  // Both are in the order of their codes.
  static final List<StorageType> STORAGE_TYPES =
      List.of(StorageType.DENSE, StorageType.ROW_SPARSE, StorageType.CSR);
  static final List<DType> DTYPES =
      List.of(
          DType.FLOAT32,
          DType.FLOAT64,
          DType.FLOAT16,
          DType.UINT8,
          DType.INT32,
          DType.INT8,
          DType.INT64,
          DType.BOOL,
          DType.INT16,
          DType.UINT16,
          DType.UINT32,
          DType.UINT64,
          DType.BFLOAT16);

  private ParamsFormat() {}
}
