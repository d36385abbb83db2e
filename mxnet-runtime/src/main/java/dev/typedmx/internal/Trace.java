package dev.typedmx.internal;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Records a scope's operator calls as a graph, in place of running them.
 *
 * <p>A traced array has no values. It cannot be read or used in another scope, since either would
 * freeze one example into the graph. Any other array that a call uses is copied, as a constant.
 */
public final class Trace implements AutoCloseable {
  private static final int MAX_CALLS = 100_000;
  // To learn a shape that depends on values, the library computes, recursing along the inputs.
  private static final int CALLS_THAT_FIT_ANY_STACK = 100;
  private static final long LARGE_STACK = 256L << 20;

  private final Scope copies;
  private final Map<String, NDArray> constants = new LinkedHashMap<>();
  private final Map<ArrayHandle, ArrayHandle> parameters = new HashMap<>();
  private final Map<Capture, ArrayHandle> captured = new HashMap<>();
  // Pinned until the end, because the library keeps bare pointers to them.
  private final List<ArrayHandle> traced = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();
  private int callsAtLastShapeRead = -1;
  private @Nullable ExecutorService largeStack;
  private boolean closed;

  private record Capture(ArrayHandle array, Revision revision) {}

  /**
   * Starts to record.
   *
   * @param recorded a new scope, whose calls and whose children's are recorded
   * @param copies an ordinary scope, which owns the constants
   */
  public Trace(Scope recorded, Scope copies) {
    this.copies = copies;
    Owner owner = Bridge.get().owner(recorded);
    owner.trace = this;
    owner.watch();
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
   * {@return a traced array that stands for a parameter} A call that uses the parameter itself gets
   * this one.
   *
   * @param name its name, which must not start with {@code $}
   * @param array the parameter
   */
  public synchronized NDArray parameter(String name, NDArray array) {
    NDArray variable = input(name, array);
    parameters.putIfAbsent(Bridge.get().handle(array), Bridge.get().handle(variable));
    return variable;
  }

  /**
   * {@return whether a scope's calls are traced}
   *
   * @param scope the scope
   */
  public static boolean isOpenIn(Scope scope) {
    return Bridge.get().owner(scope).trace != null;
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
  public synchronized boolean wasShapeRead() {
    return callsAtLastShapeRead >= 0;
  }

  /** {@return the operators that were called before the last time that a shape was read} */
  public synchronized Set<String> operatorsBeforeShapeRead() {
    return Set.copyOf(calls.subList(0, Math.max(0, callsAtLastShapeRead)));
  }

  /**
   * {@return the symbol JSON of the graph that computes some traced arrays}
   *
   * @param outputs inputs or results of this trace
   */
  public synchronized String json(List<NDArray> outputs) {
    return DeferredCompute.json(outputs.stream().map(Bridge.get()::handle).toList());
  }

  /** Ends the trace, and closes its arrays, all but the constants. */
  @Override
  public synchronized void close() {
    closed = true;
    if (largeStack != null) {
      largeStack.shutdown();
    }
    DeferredCompute.clear(traced);
    for (ArrayHandle array : traced) {
      if (array.trace != null) {
        array.close();
      }
      array.unpin();
    }
    traced.clear();
  }

  synchronized void noteShapeRead() {
    callsAtLastShapeRead = calls.size();
  }

  /** Stands in for {@link Invocation#run}. */
  synchronized NDArray[] record(
      Scope scope, String name, ArrayHandle[] operands, boolean hasOut, Object[] parameters) {
    checkRecordable(scope, name, hasOut);
    ArrayHandle[] inputs = operands.clone();
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = inputs[i].trace == this ? inputs[i] : standIn(inputs[i]);
    }
    NativeOperator operator = NativeOperator.find(name);
    long[] addresses;
    Engine.QUEUEING.readLock().lock();
    try {
      addresses =
          DeferredCompute.record(() -> operator.invoke(inputs, inputs.length, false, parameters));
    } catch (MXNetException e) {
      throw new Origin(name, parameters, inputs, inputs.length).explain(e, Set.of());
    } finally {
      Engine.QUEUEING.readLock().unlock();
    }
    calls.add(name);
    List<ArrayHandle> results = new ArrayList<>();
    for (long address : addresses) {
      // With no origin, a wait for all the work in the process leaves it alone.
      ArrayHandle result = new ArrayHandle(address, null);
      keep(result);
      result.trace = this;
      results.add(result);
    }
    try {
      results.forEach(this::learnLayout);
    } catch (MXNetException e) {
      if (NativeArrays.NO_LAYOUT.equals(e.getMessage())) {
        throw new IllegalStateException(
            "Cannot trace "
                + name
                + ": the size of its result depends on the values. End the trace before it.",
            e);
      }
      throw new Origin(name, parameters, inputs, inputs.length).explain(e, Set.of());
    }
    Owner owner = Bridge.get().owner(scope);
    return results.stream().map(r -> Bridge.get().array(owner, r)).toArray(NDArray[]::new);
  }

  private void checkRecordable(Scope scope, String name, boolean hasOut) {
    String problem = null;
    if (closed) {
      problem = "the trace has ended";
    } else if (hasOut) {
      problem = "a graph cannot write into an array, as a call with out does. Use its result.";
    } else if (scope.isTraining()) {
      problem =
          "a graph takes its mode from the scope that runs it. Do not trace in training mode.";
    } else if (calls.size() >= MAX_CALLS) {
      problem = "a trace can have at most " + MAX_CALLS + " calls";
    }
    if (problem != null) {
      throw new IllegalStateException("Cannot trace " + name + ": " + problem);
    }
  }

  private void learnLayout(ArrayHandle result) {
    if (calls.size() <= CALLS_THAT_FIT_ANY_STACK) {
      result.layout();
      return;
    }
    if (largeStack == null) {
      largeStack =
          Executors.newSingleThreadExecutor(
              task -> new Thread(null, task, "typedmx-trace", LARGE_STACK));
    }
    try {
      CompletableFuture.supplyAsync(result::layout, largeStack).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private ArrayHandle standIn(ArrayHandle source) {
    ArrayHandle parameter = parameters.get(source);
    return parameter != null
        ? parameter
        : captured.computeIfAbsent(new Capture(source, Revision.of(source)), c -> constant(source));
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
        Invocation.run(copies, Callee.named("_copy"), operands, 1, false, new Object[0])
            .arrays()
            .get(0);
    ArrayHandle handle = Bridge.get().handle(copy);
    handle.await();
    handle.layout();
    DeferredCompute.bindVariable(handle, name);
    keep(handle);
    handle.trace = this;
    return copy;
  }

  private void keep(ArrayHandle array) {
    array.pin();
    traced.add(array);
  }
}
