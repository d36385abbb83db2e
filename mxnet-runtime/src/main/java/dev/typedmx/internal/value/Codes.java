package dev.typedmx.internal.value;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.StorageType;
import java.util.List;

/** The numbers by which the library and its files name things. The enums are in their order. */
public final class Codes {
  /** The dtypes, each at its code. */
  public static final List<DType> DTYPES = List.of(DType.values());

  /** The storage types, each at its code. */
  public static final List<StorageType> STORAGE_TYPES = List.of(StorageType.values());

  public static final int CPU = 1;

  public static final int GPU = 2;

  private Codes() {}

  public static int of(Device.Type type) {
    return type == Device.Type.GPU ? GPU : CPU;
  }
}
