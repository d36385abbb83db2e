package dev.typedmx.internal.c;

/** The C functions for symbols, which are graphs, and for their compiled forms. */
public final class SymbolApi {
  static {
    Libmxnet.bind(SymbolApi.class);
  }

  private SymbolApi() {}

  public static native int MXCreateCachedOp(
      long symbol, int flagCount, long keys, long values, long[] out, byte threadSafe);

  public static native int MXFreeCachedOp(long op);

  public static native int MXSymbolCompose(
      long symbol, String name, int count, long keys, long[] args);

  public static native int MXSymbolCreateAtomicSymbol(
      long operator, int count, long keys, long values, long[] symbol);

  public static native int MXSymbolCreateFromJSON(byte[] json, long[] symbol);

  public static native int MXSymbolCreateVariable(String name, long[] symbol);

  public static native int MXSymbolFree(long symbol);

  public static native int MXSymbolGetNumOutputs(long symbol, int[] count);

  public static native int MXSymbolInferShapePartial(
      long symbol,
      int givenCount,
      long names,
      long starts,
      long extents,
      long inputCount,
      long inputRanks,
      long inputShapes,
      long outputCount,
      long outputRanks,
      long outputShapes,
      long stateCount,
      long stateRanks,
      long stateShapes,
      long complete);

  public static native int MXSymbolInferType(
      long symbol,
      int givenCount,
      long names,
      long dtypes,
      long inputCount,
      long inputTypes,
      long outputCount,
      long outputTypes,
      long stateCount,
      long stateTypes,
      long complete);

  public static native int MXSymbolListAuxiliaryStates(long symbol, int[] count, long[] names);

  public static native int MXSymbolListOutputs(long symbol, int[] count, long[] names);

  public static native int MXSymbolSaveToJSON(long symbol, long[] text);

  public static native int NNSymbolListInputNames(
      long symbol, int option, int[] count, long[] names);
}
