package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;
import static dev.typedmx.internal.Errors.checkNnvm;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import dev.typedmx.internal.registry.Registry;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The library's functions for symbols, its graphs. They need a platform thread. */
public final class NativeSymbols {
  private static final int ALL_INPUTS = 0;

  static {
    Libmxnet.bind(NativeSymbols.class);
  }

  private NativeSymbols() {}

  /**
   * Makes native calls that look names up, while no library can be added.
   *
   * @param <T> the type of the result
   * @param calls run on a platform thread
   * @return what they gave
   */
  public static <T> T usingRegistries(Supplier<T> calls) {
    Engine.QUEUEING.readLock().lock();
    try {
      return OsThread.call(calls);
    } finally {
      Engine.QUEUEING.readLock().unlock();
    }
  }

  /**
   * {@return a new variable}
   *
   * @param name in ASCII
   */
  public static long variable(String name) {
    long[] symbol = {0};
    checkNnvm(MXSymbolCreateVariable(name, symbol));
    return symbol[0];
  }

  /**
   * {@return the names of a symbol's variables, in call order}
   *
   * @param symbol its address
   */
  public static List<String> inputNames(long symbol) {
    return Registry.names((n, names) -> NNSymbolListInputNames(symbol, ALL_INPUTS, n, names));
  }

  /**
   * Frees a symbol. This cannot fail.
   *
   * @param symbol its address, or 0
   */
  public static void free(long symbol) {
    MXSymbolFree(symbol);
  }

  /**
   * {@return the extents of each output of a graph, with -1 for those that stay unknown}
   *
   * @param json a checked graph, whose variables note their shapes
   */
  public static List<int[]> outputShapes(String json) {
    return usingRegistries(
        () -> {
          long symbol = fromJson(json);
          try {
            // Only the outputs are wanted, so the other results share a place.
            Scratch out = Scratch.of(32);
            long at = out.address;
            long rest = at + 24;
            check(
                MXSymbolInferShapePartial(
                    symbol, 0, 0, rest, rest, rest, rest, rest, at, at + 8, at + 16, rest, rest,
                    rest, rest));
            int count = out.memory.getInt(0);
            int[] ranks = new Pointer(out.memory.getLong(8)).getIntArray(0, count);
            long[] shapes = out.followLongs(16, count);
            return IntStream.range(0, count)
                .mapToObj(
                    i ->
                        ranks[i] > 0 ? new Pointer(shapes[i]).getIntArray(0, ranks[i]) : new int[0])
                .toList();
          } finally {
            free(symbol);
          }
        });
  }

  static long fromJson(String json) {
    long[] symbol = {0};
    check(MXSymbolCreateFromJSON((json + '\0').getBytes(UTF_8), symbol));
    return symbol[0];
  }

  static String toJson(long symbol) {
    long[] text = {0};
    check(MXSymbolSaveToJSON(symbol, text));
    return new Pointer(text[0]).getString(0, UTF_8.name());
  }

  private static native int MXSymbolCreateVariable(String name, long[] symbol);

  private static native int MXSymbolCreateFromJSON(byte[] json, long[] symbol);

  private static native int MXSymbolSaveToJSON(long symbol, long[] text);

  private static native int MXSymbolInferShapePartial(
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

  private static native int NNSymbolListInputNames(
      long symbol, int option, int[] count, long[] names);

  private static native int MXSymbolFree(long symbol);
}
