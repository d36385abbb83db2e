package dev.typedmx.internal.c;

/** The C functions for packed functions and their objects. */
public final class PackedApi {
  static {
    Libmxnet.bind(PackedApi.class);
  }

  private PackedApi() {}

  public static native int MXNetFuncCall(
      long function, long values, long codes, int count, long[] outValue, int[] outCode);

  public static native int MXNetFuncCall(
      long function, long arguments, long types, int count, long result, long resultType);

  public static native int MXNetFuncGetGlobal(byte[] name, long[] out);

  public static native int MXNetFuncListGlobalNames(int[] outCount, long[] outNames);

  public static native int MXNetObjectFree(long object);
}
