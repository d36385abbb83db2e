package dev.typedmx.internal.graph;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.call.Invocation;
import dev.typedmx.internal.call.NativeOperator;
import dev.typedmx.internal.call.Origin;
import dev.typedmx.internal.call.QueueLock;
import dev.typedmx.internal.load.OtherThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.NativeArrays;
import dev.typedmx.internal.memory.Revision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Records a scope's operator calls as a graph, in place of running them.
 *
 * <p>A traced array has no values. It cannot be read or used in another scope, since either would
 * freeze one example into the graph. Any other array that a call uses is copied, as a constant.
 */
public final class Trace implements ArrayHandle.Tracer {
  private static final int MAX_CALLS = 100_000;
  // To learn a shape that depends on values, the library computes, recursing along the inputs.
  private static final int CALLS_THAT_FIT_ANY_STACK = 100;
  private static final long LARGE_STACK = 256L << 20;

  private final CallContext copies;
  private final Map<String, ArrayHandle> constants = new LinkedHashMap<>();
  private final Map<ArrayHandle, ArrayHandle> parameters = new HashMap<>();
  private final Map<Capture, ArrayHandle> captured = new HashMap<>();
  // Pinned until the end, because the library keeps bare pointers to them.
  private final List<ArrayHandle> traced = new ArrayList<>();
  private final Map<ArrayHandle, Set<Integer>> reads = new LinkedHashMap<>();
  private int calls;
  private @Nullable ExecutorService largeStack;
  private boolean closed;

  private record Capture(ArrayHandle array, Revision revision) {}

  /** Starts to record the calls of a new scope. The other owns the constants. */
  public Trace(CallContext recorded, CallContext copies) {
    this.copies = copies;
    recorded.traceInto(this);
  }

  /** A traced array that stands for an input of the graph. No name may start with {@code $}. */
  public synchronized ArrayHandle input(String name, ArrayHandle example) {
    // Binding changes an array, so a private copy is bound.
    ArrayHandle handle = Invocation.run(copies, Chore.COPY, example).handles().get(0);
    handle.await();
    handle.layout();
    DeferredCompute.bindVariable(handle, name);
    keep(handle);
    handle.trace = this;
    return handle;
  }

  /** A traced array that stands for a parameter. Calls that use that get this one. */
  public synchronized ArrayHandle parameter(String name, ArrayHandle array) {
    ArrayHandle variable = input(name, array);
    parameters.putIfAbsent(array, variable);
    return variable;
  }

  /** The constants by name, which are ordinary arrays once this is closed. */
  public synchronized Map<String, ArrayHandle> constants() {
    return Map.copyOf(constants);
  }

  /** The axes whose extents Java code has read, and so may have built into the graph, by array. */
  public synchronized Map<ArrayHandle, Set<Integer>> reads() {
    return new LinkedHashMap<>(reads);
  }

  /** The symbol JSON of the graph that computes some traced arrays. */
  public synchronized String json(List<ArrayHandle> outputs) {
    return DeferredCompute.json(outputs);
  }

  /** Ends the trace, and closes its arrays, all but the constants. */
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

  @Override
  public synchronized void noteRead(ArrayHandle array, int axis) {
    reads.computeIfAbsent(array, key -> new TreeSet<>()).add(axis);
  }

  /** Stands in for {@link Invocation#run}. */
  public synchronized List<ArrayHandle> record(
      CallContext context, String name, ArrayHandle[] operands, int count, Object[] parameters) {
    checkRecordable(context, name, count < operands.length);
    ArrayHandle[] inputs = operands.clone();
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = inputs[i].trace == this ? inputs[i] : standIn(inputs[i]);
    }
    NativeOperator operator = NativeOperator.find(name);
    long[] addresses;
    QueueLock.READ.lock();
    try {
      addresses = DeferredCompute.record(() -> operator.invoke(inputs, inputs.length, parameters));
    } catch (MXNetException e) {
      throw new Origin(name, parameters, inputs, inputs.length).explain(e);
    } finally {
      QueueLock.READ.unlock();
    }
    calls++;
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
            "Cannot trace %s: the size of its result depends on the values. End the trace before it."
                .formatted(name),
            e);
      }
      throw new Origin(name, parameters, inputs, inputs.length).explain(e);
    }
    results.forEach(context.owner::own);
    return results;
  }

  private void checkRecordable(CallContext context, String name, boolean hasOut) {
    String problem = null;
    if (closed) {
      problem = "the trace has ended";
    } else if (hasOut) {
      problem = "a graph cannot write into an array, as a call with out does. Use its result.";
    } else if (context.training) {
      problem =
          "a graph takes its mode from the scope that runs it. Do not trace in training mode.";
    } else if (calls >= MAX_CALLS) {
      problem = "a trace can have at most " + MAX_CALLS + " calls";
    }
    if (problem != null) {
      throw new IllegalStateException("Cannot trace " + name + ": " + problem);
    }
  }

  private void learnLayout(ArrayHandle result) {
    if (calls <= CALLS_THAT_FIT_ANY_STACK) {
      result.layout();
      return;
    }
    if (largeStack == null) {
      largeStack =
          Executors.newSingleThreadExecutor(
              task -> new Thread(null, task, "typedmx-trace", LARGE_STACK));
    }
    OtherThread.call(largeStack, result::layout);
  }

  private ArrayHandle standIn(ArrayHandle source) {
    ArrayHandle parameter = parameters.get(source);
    return parameter != null
        ? parameter
        : captured.computeIfAbsent(new Capture(source, Revision.of(source)), c -> constant(source));
  }

  private ArrayHandle constant(ArrayHandle source) {
    String name = "$" + constants.size();
    ArrayHandle copy = input(name, source);
    constants.put(name, copy);
    copy.trace = null;
    return copy;
  }

  private void keep(ArrayHandle array) {
    array.pin();
    traced.add(array);
  }
}
