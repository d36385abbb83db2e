package dev.typedmx.internal.value;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.StorageType;
import java.util.List;

/** The numbers by which the library and its files name things. */
public final class Codes {
  /** The dtypes, each at its code. */
  public static final List<DType> DTYPES =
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

  /** The storage types, each at its code. */
  public static final List<StorageType> STORAGE_TYPES =
      List.of(StorageType.DENSE, StorageType.ROW_SPARSE, StorageType.CSR);

  /** The type of a CPU device. */
  public static final int CPU = 1;

  /** The type of a GPU device. */
  public static final int GPU = 2;

  private Codes() {}

  public static int of(Device.Type type) {
    return type == Device.Type.GPU ? GPU : CPU;
  }
}
