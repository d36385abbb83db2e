package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;
import static dev.typedmx.internal.Errors.checkNnvm;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Records a scope's operator calls as a graph, in place of running them.
 *
 * <p>A traced array has no values. It cannot be read or used in another scope, since either would
 * freeze one example into the graph. Any other array that a call uses is copied, as a constant.
 */
public final class Trace implements AutoCloseable {
  private static final int ALL_INPUTS = 0;

  static {
    Libmxnet.bind(Trace.class);
  }

  private final Scope copies;
  private final Map<String, NDArray> constants = new LinkedHashMap<>();
  // Pinned until the end, because the library keeps bare pointers to them.
  private final List<ArrayHandle> traced = new ArrayList<>();
  private volatile boolean shapeRead;
  private boolean closed;

  /**
   * Starts to record.
   *
   * @param recorded a new scope, whose calls and whose children's are recorded
   * @param copies an ordinary scope, which owns the constants
   */
  public Trace(Scope recorded, Scope copies) {
    this.copies = copies;
    Bridge.get().owner(recorded).trace = this;
  }

  /**
   * {@return a traced array that stands for an input of the graph}
   *
   * @param name the input's name, which must not start with {@code $}
   * @param example gives its layout
   */
  public synchronized NDArray input(String name, NDArray example) {
    return variable(name, Bridge.get().handle(example));
  }

  /**
   * {@return whether an array is an input or a result of this trace}
   *
   * @param array the array
   */
  public boolean holds(NDArray array) {
    return Bridge.get().handle(array).trace == this;
  }

  /** {@return the constants by name, which are ordinary arrays once this is closed} */
  public synchronized Map<String, NDArray> constants() {
    return Map.copyOf(constants);
  }

  /**
   * {@return whether Java code asked for a traced shape, and so may have built it into the graph}
   */
  public boolean wasShapeRead() {
    return shapeRead;
  }

  /**
   * {@return the graph that computes some traced arrays; it has no owner yet}
   *
   * @param outputs results of this trace
   */
  public synchronized CachedOp compile(List<NDArray> outputs) {
    long[] arrays = outputs.stream().mapToLong(a -> Bridge.get().handle(a).address).toArray();
    return OsThread.call(
        () -> {
          long[] symbol = {0};
          check(MXNDArrayGetDeferredComputeSymbol(arrays, arrays.length, symbol));
          try {
            return CachedOp.of(
                symbol[0],
                Registry.names(
                    (n, names) -> NNSymbolListInputNames(symbol[0], ALL_INPUTS, n, names)));
          } finally {
            checkNnvm(MXSymbolFree(symbol[0]));
          }
        });
  }

  /** Ends the trace, and closes its arrays, all but the constants. */
  @Override
  public synchronized void close() {
    closed = true;
    long[] arrays = traced.stream().mapToLong(array -> array.address).toArray();
    // Nodes and their arrays refer to each other, and would otherwise never be freed.
    OsThread.run(() -> check(MXNDArrayClearDeferredCompute(arrays, arrays.length)));
    for (ArrayHandle array : traced) {
      if (array.trace != null) {
        array.close();
      }
      array.unpin();
    }
    traced.clear();
  }

  void noteShapeRead() {
    shapeRead = true;
  }

  /** Stands in for {@link Invocation#run}. */
  synchronized NDArray[] record(
      Scope scope, String name, ArrayHandle[] operands, boolean hasOut, Object[] parameters) {
    if (closed || hasOut || scope.isTraining()) {
      throw new IllegalStateException(
          "Cannot trace "
              + name
              + (closed ? ": the trace has ended" : " with out, or in training mode"));
    }
    ArrayHandle[] inputs = operands.clone();
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = inputs[i].trace == this ? inputs[i] : constant(inputs[i]);
      inputs[i].layout();
    }
    NativeOperator operator = NativeOperator.find(name);
    long[] addresses;
    try {
      addresses = deferred(() -> operator.invoke(inputs, inputs.length, false, parameters, false));
    } catch (MXNetException e) {
      throw new Origin(name, parameters, inputs, inputs.length).explain(e, Set.of());
    }
    List<ArrayHandle> results = new ArrayList<>();
    for (long address : addresses) {
      // With no origin, a wait for all the work in the process leaves it alone.
      ArrayHandle result = new ArrayHandle(address, null);
      keep(result);
      result.trace = this;
      results.add(result);
    }
    Owner owner = Bridge.get().owner(scope);
    return results.stream().map(r -> Bridge.get().array(owner, r)).toArray(NDArray[]::new);
  }

  private ArrayHandle constant(ArrayHandle source) {
    String name = "$" + constants.size();
    NDArray copy = variable(name, source);
    constants.put(name, copy);
    ArrayHandle handle = Bridge.get().handle(copy);
    handle.trace = null;
    return handle;
  }

  /** Binding changes an array, so a private copy is bound. */
  private NDArray variable(String name, ArrayHandle source) {
    ArrayHandle[] operands = {source};
    NDArray copy =
        Invocation.run(copies, "_copy", i -> false, operands, 1, false, new Object[0])[0];
    ArrayHandle handle = Bridge.get().handle(copy);
    handle.await();
    long[] array = {handle.address};
    OsThread.run(
        () -> {
          long[] symbol = {0};
          checkNnvm(MXSymbolCreateVariable(name, symbol));
          try {
            check(MXNDArraySetDeferredComputeVariable(array, symbol, 1));
          } finally {
            checkNnvm(MXSymbolFree(symbol[0]));
          }
        });
    keep(handle);
    handle.trace = this;
    return copy;
  }

  private void keep(ArrayHandle array) {
    array.pin();
    traced.add(array);
  }

  private static long[] deferred(Supplier<long[]> call) {
    return OsThread.queue(
        () -> {
          int[] previous = {0};
          check(MXNDArraySetIsDeferredCompute(1, previous));
          try {
            return call.get();
          } finally {
            check(MXNDArraySetIsDeferredCompute(previous[0], previous));
          }
        });
  }

  private static native int MXNDArraySetIsDeferredCompute(int deferred, int[] previous);

  private static native int MXNDArraySetDeferredComputeVariable(
      long[] arrays, long[] variables, int count);

  private static native int MXNDArrayGetDeferredComputeSymbol(
      long[] outputs, int count, long[] symbol);

  private static native int MXNDArrayClearDeferredCompute(long[] arrays, int count);

  private static native int MXSymbolCreateVariable(String name, long[] symbol);

  private static native int NNSymbolListInputNames(
      long symbol, int option, int[] count, long[] names);

  private static native int MXSymbolFree(long symbol);
}
