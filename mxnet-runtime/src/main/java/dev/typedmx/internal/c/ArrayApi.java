package dev.typedmx.internal.c;

/** The C functions for one array. */
public final class ArrayApi {
  static {
    Libmxnet.bind(ArrayApi.class);
  }

  private ArrayApi() {}

  public static native int MXNDArrayCreate64(
      long[] shape, int ndim, int deviceType, int deviceId, int delayAlloc, int dtype, long[] out);

  public static native int MXNDArrayCreateNone(long[] out);

  public static native int MXNDArrayCreateSparseEx64(
      int storageType,
      long[] shape,
      int ndim,
      int deviceType,
      int deviceId,
      int delayAlloc,
      int dtype,
      int auxCount,
      int[] auxTypes,
      int[] auxNdims,
      long[] auxShapes,
      long[] out);

  public static native int MXNDArrayDetach(long array, long[] out);

  public static native int MXNDArrayFree(long array);

  public static native int MXNDArrayGetAuxNDArray(long array, int index, long[] out);

  public static native int MXNDArrayGetContext(long array, long outType, long outId);

  public static native int MXNDArrayGetDType(long array, long out);

  public static native int MXNDArrayGetData(long array, long[] out);

  public static native int MXNDArrayGetDataNDArray(long array, long[] out);

  public static native int MXNDArrayGetShape64(long array, long outNdim, long outExtents);

  public static native int MXNDArrayGetStorageType(long array, long out);

  public static native int MXNDArraySyncCopyFromCPU(long array, long memory, long count);

  public static native int MXNDArraySyncCopyFromNDArray(long target, long source, int part);

  public static native int MXNDArraySyncCopyToCPU(long array, long memory, long count);

  public static native int MXNDArrayWaitToRead(long array);

  public static native int MXNDArrayWaitToWrite(long array);
}
