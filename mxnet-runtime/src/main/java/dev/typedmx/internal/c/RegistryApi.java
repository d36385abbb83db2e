package dev.typedmx.internal.c;

/** The C functions that read the registries, or add to them. */
public final class RegistryApi {
  static {
    Libmxnet.bind(RegistryApi.class);
  }

  private RegistryApi() {}

  public static native int MXDataIterGetIterInfo(
      long handle,
      long[] name,
      long[] description,
      int[] count,
      long[] names,
      long[] types,
      long[] descriptions);

  public static native int MXFuncDescribe(
      long handle, int[] useCount, int[] scalarCount, int[] mutateCount, int[] typeMask);

  public static native int MXFuncGetInfo(
      long handle,
      long[] name,
      long[] description,
      int[] count,
      long[] names,
      long[] types,
      long[] descriptions,
      long[] returnType);

  public static native int MXLibInfoFeatures(long[] features, long[] count);

  public static native int MXListDataIters(int[] count, long[] handles);

  public static native int MXListFunctions(int[] count, long[] handles);

  public static native int MXLoadLib(String path, int verbose, long[] outLibrary);

  public static native int MXSymbolGetAtomicSymbolInfo(
      long handle,
      long[] name,
      long[] description,
      int[] count,
      long[] names,
      long[] types,
      long[] descriptions,
      long[] keyVarNumArgs,
      long[] returnType);

  public static native int NNGetOpHandle(String name, long[] handle);

  public static native int NNGetOpInfo(
      long operator,
      long outName,
      long outDescription,
      long outArgumentCount,
      long outArgumentNames,
      long outArgumentTypes,
      long outArgumentDescriptions,
      long outReturnType);

  public static native int NNListAllOpNames(int[] count, long[] names);
}
