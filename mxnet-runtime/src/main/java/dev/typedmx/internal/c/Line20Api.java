package dev.typedmx.internal.c;

/** The C functions that MXNet 1.9 lacks, or has with other arguments. */
public final class Line20Api {
  static {
    Libmxnet.bind(Line20Api.class);
  }

  private Line20Api() {}

  public static native int MXBatchifyFunctionGetFunctionInfo(
      long entry, long name, long doc, long count, long keys, long types, long docs);

  public static native int MXDatasetGetDatasetInfo(
      long entry, long name, long doc, long count, long keys, long types, long docs);

  public static native int MXInvokeCachedOp(
      long op, int nIn, long[] in, int deviceType, int deviceId, long nOut, long out, long stypes);

  public static native int MXListBatchifyFunctions(int[] count, long[] handles);

  public static native int MXListDatasets(int[] count, long[] handles);

  public static native int MXNDArrayClearDeferredCompute(long[] arrays, int count);

  public static native int MXNDArrayGetDeferredComputeSymbol(
      long[] outputs, int count, long[] symbol);

  public static native int MXNDArraySetDeferredComputeVariable(
      long[] arrays, long[] variables, int count);

  public static native int MXNDArraySetIsDeferredCompute(int deferred, int[] previous);

  public static native int MXNetObjectGetTypeIndex(long object, int[] out);

  public static native int MXNetObjectTypeKey2Index(byte[] key, int[] out);
}
