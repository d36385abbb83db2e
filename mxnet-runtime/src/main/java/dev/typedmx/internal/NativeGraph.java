package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;
import static dev.typedmx.internal.Errors.checkNnvm;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import com.sun.jna.StringArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A graph in the library, and the owner of the forms in which it is compiled to run. However many
 * there are, they count as one handle, and are freed with it.
 *
 * <p>The library trusts a graph's JSON, so give it only text that it wrote or that was checked.
 */
public final class NativeGraph extends Handle {
  private static final int ALL_INPUTS = 0;
  // The library's fusion passes are shared objects that keep state.
  private static final Object FUSING = new Object();

  static {
    Libmxnet.bind(NativeGraph.class);
  }

  final Set<CachedOp> compiled = ConcurrentHashMap.newKeySet();

  private NativeGraph(long symbol) {
    super(symbol);
  }

  /**
   * {@return a graph that has no owner yet}
   *
   * @param json its symbol JSON
   */
  public static NativeGraph of(String json) {
    return new NativeGraph(usingOperators(() -> parse(json)));
  }

  /**
   * Makes native calls that look operators up, while no operator library can be loaded.
   *
   * @param <T> the type of the result
   * @param calls run on a platform thread
   * @return what they gave
   */
  public static <T> T usingOperators(Supplier<T> calls) {
    Engine.QUEUEING.readLock().lock();
    try {
      return OsThread.call(calls);
    } finally {
      Engine.QUEUEING.readLock().unlock();
    }
  }

  /**
   * {@return a form that takes any shapes, and whose runs can be recorded}
   *
   * @param json this graph, or a variant of it
   * @param modal whether its gradient depends on the training mode
   */
  public CachedOp compile(String json, boolean modal) {
    // An inlined graph would be recorded as its separate operators.
    return compile(json, false, modal, names -> Map.of("inline_limit", "0"));
  }

  /**
   * {@return a form that keeps its memory and its operators' state from one run to the next}
   *
   * @param json this graph, or a variant of it
   * @param parameters the inputs that are the same arrays in each run
   * @param fused whether oneDNN merges operators, which then keep copies of their weights
   */
  public CachedOp compileStatic(String json, Set<String> parameters, boolean fused) {
    synchronized (FUSING) {
      CachedOp op = compile(json, fused, false, names -> staticFlags(names, parameters));
      // Only oneDNN's kernels would use more threads.
      op.wide = fused ? new WideCopies(op.inputNames(), parameters) : null;
      return op;
    }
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
      String json,
      boolean fused,
      boolean modal,
      Function<List<String>, Map<String, String>> flagsForInputs) {
    pin();
    try {
      CachedOp op =
          usingOperators(
              () -> {
                long symbol = fused ? fuse(parse(json)) : parse(json);
                try {
                  List<String> names =
                      Registry.names(
                          (n, out) -> NNSymbolListInputNames(symbol, ALL_INPUTS, n, out));
                  return new CachedOp(
                      this, create(symbol, flagsForInputs.apply(names)), names, modal);
                } finally {
                  checkNnvm(MXSymbolFree(symbol));
                }
              });
      compiled.add(op);
      return op;
    } finally {
      unpin();
    }
  }

  private static long parse(String json) {
    long[] symbol = {0};
    check(MXSymbolCreateFromJSON((json + '\0').getBytes(UTF_8), symbol));
    return symbol[0];
  }

  /** Frees the symbol that it is given. */
  private static long fuse(long symbol) {
    try {
      long[] fused = {0};
      check(MXGenBackendSubgraph(symbol, Libmxnet.line().oneDnnName(), fused));
      return fused[0];
    } finally {
      checkNnvm(MXSymbolFree(symbol));
    }
  }

  private static long create(long symbol, Map<String, String> flags) {
    try (StringArray keys = new StringArray(flags.keySet().toArray(String[]::new));
        StringArray values = new StringArray(flags.values().toArray(String[]::new))) {
      long[] op = {0};
      check(MXCreateCachedOp(symbol, flags.size(), keys, values, op, (byte) 0));
      return op[0];
    }
  }

  @Override
  protected void free(long address) {
    compiled.forEach(CachedOp::close);
    MXSymbolFree(address);
  }

  @Override
  protected String noun() {
    return "graph";
  }

  private static native int MXSymbolCreateFromJSON(byte[] json, long[] symbol);

  private static native int MXGenBackendSubgraph(long symbol, String backend, long[] out);

  private static native int NNSymbolListInputNames(
      long symbol, int option, int[] count, long[] names);

  private static native int MXCreateCachedOp(
      long symbol, int flagCount, Pointer keys, Pointer values, long[] out, byte threadSafe);

  private static native int MXSymbolFree(long symbol);
}
