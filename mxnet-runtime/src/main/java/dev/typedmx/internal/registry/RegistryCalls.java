package dev.typedmx.internal.registry;

import dev.typedmx.internal.Libmxnet;

/** The C functions behind {@link Registry}. */
final class RegistryCalls {
  static {
    Libmxnet.bind(RegistryCalls.class);
  }

  private RegistryCalls() {}

  static native int MXLibInfoFeatures(long[] features, long[] count);

  static native int NNListAllOpNames(int[] count, long[] names);

  static native int NNGetOpHandle(String name, long[] handle);

  static native int MXSymbolGetAtomicSymbolInfo(
      long handle,
      long[] name,
      long[] description,
      int[] count,
      long[] names,
      long[] types,
      long[] descriptions,
      long[] keyVarNumArgs,
      long[] returnType);

  static native int MXListDataIters(int[] count, long[] handles);

  static native int MXDataIterGetIterInfo(
      long handle,
      long[] name,
      long[] description,
      int[] count,
      long[] names,
      long[] types,
      long[] descriptions);

  static native int MXListFunctions(int[] count, long[] handles);

  static native int MXFuncGetInfo(
      long handle,
      long[] name,
      long[] description,
      int[] count,
      long[] names,
      long[] types,
      long[] descriptions,
      long[] returnType);

  static native int MXFuncDescribe(
      long handle, int[] useCount, int[] scalarCount, int[] mutateCount, int[] typeMask);

  /** Those that only a line with datasets has. */
  static final class Data {
    static {
      Libmxnet.bind(Data.class);
    }

    private Data() {}

    static native int MXListDatasets(int[] count, long[] handles);

    static native int MXDatasetGetDatasetInfo(
        long handle,
        long[] name,
        long[] description,
        int[] count,
        long[] names,
        long[] types,
        long[] descriptions);

    static native int MXListBatchifyFunctions(int[] count, long[] handles);

    static native int MXBatchifyFunctionGetFunctionInfo(
        long handle,
        long[] name,
        long[] description,
        int[] count,
        long[] names,
        long[] types,
        long[] descriptions);
  }
}
