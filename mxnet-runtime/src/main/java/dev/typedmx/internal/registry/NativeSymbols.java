package dev.typedmx.internal.registry;

import static dev.typedmx.internal.c.Errors.check;
import static dev.typedmx.internal.c.Errors.checkNnvm;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import dev.typedmx.internal.c.Scratch;
import dev.typedmx.internal.c.SymbolApi;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The library's functions for symbols, its graphs. They need a platform thread. */
public final class NativeSymbols {
  private static final int ALL_INPUTS = 0;

  private NativeSymbols() {}

  /** Uses a new symbol, then frees it. */
  public static <T> T using(long symbol, LongFunction<T> use) {
    try {
      return use.apply(symbol);
    } finally {
      free(symbol);
    }
  }

  /** A new variable. Its name is ASCII. */
  public static long variable(String name) {
    long[] symbol = {0};
    checkNnvm(SymbolApi.MXSymbolCreateVariable(name, symbol));
    return symbol[0];
  }

  /** The names of a symbol's variables, in call order. */
  public static List<String> inputNames(long symbol) {
    return Registry.names(
        (n, names) -> SymbolApi.NNSymbolListInputNames(symbol, ALL_INPUTS, n, names));
  }

  /** Frees a symbol. This cannot fail. */
  public static void free(long symbol) {
    SymbolApi.MXSymbolFree(symbol);
  }

  /**
   * The extents of each output of a graph, with -1 for those that stay unknown. The graph is
   * checked, and its variables note their shapes.
   */
  public static List<int[]> outputShapes(String json) {
    return using(
        fromJson(json),
        symbol ->
            outputShapes(symbol).stream()
                .map(extents -> extents == null ? new int[0] : extents)
                .toList());
  }

  /** The same, with null for an output whose number of axes is unknown. */
  static List<int @Nullable []> outputShapes(long symbol) {
    // Only the outputs are wanted, so the other results share a place.
    Scratch out = Scratch.of(32);
    long at = out.address;
    long rest = at + 24;
    check(
        SymbolApi.MXSymbolInferShapePartial(
            symbol, 0, 0, rest, rest, rest, rest, rest, at, at + 8, at + 16, rest, rest, rest,
            rest));
    int count = out.memory.getInt(0);
    int[] ranks = new Pointer(out.memory.getLong(8)).getIntArray(0, count);
    long[] shapes = out.followLongs(16, count);
    List<int @Nullable []> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int[] extents = ranks[i] > 0 ? new Pointer(shapes[i]).getIntArray(0, ranks[i]) : new int[0];
      all.add(ranks[i] < 0 ? null : extents);
    }
    return all;
  }

  public static long fromJson(String json) {
    long[] symbol = {0};
    check(SymbolApi.MXSymbolCreateFromJSON((json + '\0').getBytes(UTF_8), symbol));
    return symbol[0];
  }

  public static String toJson(long symbol) {
    long[] text = {0};
    check(SymbolApi.MXSymbolSaveToJSON(symbol, text));
    return new Pointer(text[0]).getString(0, UTF_8.name());
  }
}
