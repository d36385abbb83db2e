package dev.typedmx.internal.graph;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.internal.c.Line20Api;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.registry.NativeSymbols;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** The library's side of a {@link Trace}, which only some lines have. */
final class DeferredCompute {
  private DeferredCompute() {}

  /** Has an array stand for a variable of the graph. */
  static void bindVariable(ArrayHandle array, String name) {
    long[] arrays = {array.address};
    LongFunction<Boolean> bind =
        symbol -> {
          check(Line20Api.MXNDArraySetDeferredComputeVariable(arrays, new long[] {symbol}, 1));
          return true;
        };
    OsThread.call(() -> NativeSymbols.using(NativeSymbols.variable(name), bind));
  }

  /** Makes a call that adds a node to the graph, and computes nothing. */
  static long[] record(Supplier<long[]> call) {
    return OsThread.queue(
        () -> {
          int[] previous = {0};
          check(Line20Api.MXNDArraySetIsDeferredCompute(1, previous));
          try {
            return call.get();
          } finally {
            check(Line20Api.MXNDArraySetIsDeferredCompute(previous[0], previous));
          }
        });
  }

  /** The symbol JSON of the graph that computes some arrays. */
  static String json(List<ArrayHandle> outputs) {
    long[] arrays = addresses(outputs);
    return QueueLock.usingRegistries(
        () -> {
          long[] symbol = {0};
          check(Line20Api.MXNDArrayGetDeferredComputeSymbol(arrays, arrays.length, symbol));
          return NativeSymbols.using(symbol[0], NativeSymbols::toJson);
        });
  }

  /** Nodes and their arrays refer to each other, and without this would never be freed. */
  static void clear(List<ArrayHandle> traced) {
    long[] arrays = addresses(traced);
    OsThread.run(() -> check(Line20Api.MXNDArrayClearDeferredCompute(arrays, arrays.length)));
  }

  private static long[] addresses(List<ArrayHandle> arrays) {
    return arrays.stream().mapToLong(array -> array.address).toArray();
  }
}
