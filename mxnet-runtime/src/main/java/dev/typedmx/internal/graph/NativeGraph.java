package dev.typedmx.internal.graph;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.internal.c.KeyValues;
import dev.typedmx.internal.c.SymbolApi;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.memory.Handle;
import dev.typedmx.internal.registry.NativeSymbols;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * A graph in the library, and the owner of the forms in which it is compiled to run. However many
 * there are, they count as one handle, and are freed with it.
 *
 * <p>The library trusts a graph's JSON, so give it only text that it wrote or that was checked.
 */
public final class NativeGraph extends Handle {
  final Set<CachedOp> compiled = ConcurrentHashMap.newKeySet();
  final WideCopies wide = new WideCopies();

  private NativeGraph(long symbol) {
    super(symbol);
  }

  /** A graph that has no owner yet. */
  public static NativeGraph of(String json) {
    return new NativeGraph(QueueLock.usingRegistries(() -> NativeSymbols.fromJson(json)));
  }

  /** See {@link NativeSymbols#outputShapes}. */
  public static List<int[]> outputShapes(String json) {
    return QueueLock.usingRegistries(() -> NativeSymbols.outputShapes(json));
  }

  /** A form that takes any shapes. It takes the weights blocked, and may leave them so. */
  public CachedOp compile(String json, Set<String> weights) {
    // An inlined graph would run as its separate operators.
    return compile(json, weights, names -> Map.of("inline_limit", "0"));
  }

  /**
   * A form that keeps its memory and its operators' state from one run to the next. The parameters
   * are the same arrays in each run.
   */
  public CachedOp compileStatic(String json, Set<String> weights, Set<String> parameters) {
    return compile(json, weights, names -> staticFlags(names, parameters));
  }

  private static Map<String, String> staticFlags(List<String> names, Set<String> parameters) {
    Map<String, String> flags = new LinkedHashMap<>();
    flags.put("static_alloc", "true");
    flags.put("static_shape", "true");
    for (boolean fixed : new boolean[] {true, false}) {
      IntStream positions =
          IntStream.range(0, names.size()).filter(i -> parameters.contains(names.get(i)) == fixed);
      flags.put(fixed ? "param_indices" : "data_indices", positions.boxed().toList().toString());
    }
    return flags;
  }

  private CachedOp compile(
      String json, Set<String> weights, Function<List<String>, Map<String, String>> flags) {
    LongFunction<CachedOp> compiler =
        symbol -> {
          List<String> names = NativeSymbols.inputNames(symbol);
          return new CachedOp(this, create(symbol, flags.apply(names)), names, weights);
        };
    pin();
    try {
      CachedOp op =
          QueueLock.usingRegistries(
              () -> NativeSymbols.using(NativeSymbols.fromJson(json), compiler));
      compiled.add(op);
      return op;
    } finally {
      unpin();
    }
  }

  private static long create(long symbol, Map<String, String> flags) {
    try (KeyValues texts = new KeyValues(flags)) {
      long[] op = {0};
      check(
          SymbolApi.MXCreateCachedOp(symbol, flags.size(), texts.keys, texts.values, op, (byte) 0));
      return op[0];
    }
  }

  @Override
  protected void free(long address) {
    compiled.forEach(CachedOp::close);
    wide.free();
    NativeSymbols.free(address);
  }

  @Override
  protected String noun() {
    return "graph";
  }
}
