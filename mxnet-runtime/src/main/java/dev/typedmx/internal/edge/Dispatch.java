package dev.typedmx.internal.edge;

import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.call.Callee;
import dev.typedmx.internal.call.Invocation;
import dev.typedmx.internal.call.Kernel;
import dev.typedmx.internal.call.NativeIterator;
import dev.typedmx.internal.call.NativeOperator;
import dev.typedmx.internal.call.Recorder;
import dev.typedmx.internal.grad.Recording;
import dev.typedmx.internal.graph.CachedOp;
import dev.typedmx.internal.graph.Trace;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Results;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;

/** Sends a scope's calls to the layers that trace, record and run them, and gives back arrays. */
public final class Dispatch {
  private Dispatch() {}

  /** Calls an operator, for its one new array or for {@link Items} of any other number. */
  public static Item operator(
      Scope scope, Callee callee, ArrayHandle[] operands, int inputCount, Object[] parameters) {
    Door door = Door.get();
    CallContext context = door.context(scope);
    String name = callee.name();
    List<ArrayHandle> several;
    if (context.trace() instanceof Trace trace) {
      context.checkCallable(name);
      several = trace.record(context, name, operands, inputCount, parameters);
    } else {
      Kernel kernel = NativeOperator.find(name);
      Recorder recorder = context.isRecording() ? Recording.of(callee, operands, inputCount) : null;
      Results results =
          Invocation.run(context, callee, kernel, operands, inputCount, parameters, recorder);
      if (results instanceof ArrayHandle one) {
        return door.array(scope, one);
      }
      several = results.handles();
    }
    return several.size() == 1
        ? door.array(scope, several.get(0))
        : new Items(door.arrays(scope, several));
  }

  /** Queues a run of a compiled graph, as {@link CachedOp#run} says. */
  public static List<NDArray> graph(Scope scope, CachedOp op, String name, List<NDArray> inputs) {
    Door door = Door.get();
    try {
      return door.arrays(scope, op.run(door.context(scope), name, door.handles(inputs)));
    } finally {
      Reference.reachabilityFence(inputs);
    }
  }

  /** Runs an operator on this thread, as {@link NativeOperator#computeHere} says. */
  public static NDArray here(Scope scope, String operator, NDArray input, String... parameters) {
    Door door = Door.get();
    return door.array(
        scope, NativeOperator.find(operator).computeHere(door.handle(input), parameters));
  }

  /** The data of the only batch that one of the library's iterators has. */
  public static NDArray onlyBatch(Scope scope, String iterator, Map<String, String> parameters) {
    return Door.get().array(scope, NativeIterator.onlyBatch(iterator, parameters));
  }
}
