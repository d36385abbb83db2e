package dev.typedmx.internal.c;

/** The C functions that read the registries, or add to them. */
public final class RegistryApi {
  static {
    Libmxnet.bind(RegistryApi.class);
  }

  private RegistryApi() {}

  public static native int MXDataIterGetIterInfo(
      long entry, long name, long doc, long count, long keys, long types, long docs);

  public static native int MXFuncDescribe(
      long handle, int[] useCount, int[] scalarCount, int[] mutateCount, int[] typeMask);

  public static native int MXFuncGetInfo(
      long entry, long name, long doc, long count, long keys, long types, long docs, long[] kind);

  public static native int MXLibInfoFeatures(long[] features, long[] count);

  public static native int MXListDataIters(int[] count, long[] handles);

  public static native int MXListFunctions(int[] count, long[] handles);

  public static native int MXLoadLib(String path, int verbose, long[] outLibrary);

  public static native int MXSymbolGetAtomicSymbolInfo(
      long entry,
      long name,
      long doc,
      long count,
      long keys,
      long types,
      long docs,
      long[] keyVarNumArgs,
      long[] kind);

  public static native int NNGetOpHandle(String name, long[] handle);

  public static native int NNListAllOpNames(int[] count, long[] names);
}
