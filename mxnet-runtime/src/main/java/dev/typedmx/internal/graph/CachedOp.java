package dev.typedmx.internal.graph;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.Device;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.Line19Api;
import dev.typedmx.internal.c.Line20Api;
import dev.typedmx.internal.c.Scratch;
import dev.typedmx.internal.c.SymbolApi;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.call.Callee;
import dev.typedmx.internal.call.Invocation;
import dev.typedmx.internal.call.Kernel;
import dev.typedmx.internal.call.Origin;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.value.Codes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A {@link NativeGraph} compiled to run as one operator. Any thread may run it. */
public final class CachedOp {
  private static final Object[] NO_PARAMETERS = {};

  private final NativeGraph graph;
  private final List<String> inputNames;
  private final IntPredicate weights;
  // Concurrent calls can crash, and the library's thread-safe kind refuses dynamic shapes.
  private final Lock turn = new ReentrantLock();

  // Guarded by turn. It is 0 once freed.
  private long address;

  // Which inputs are parameters, if runs may use all the cores.
  private volatile @Nullable IntPredicate wide;

  CachedOp(NativeGraph graph, long address, List<String> inputNames, Set<String> weights) {
    this.graph = graph;
    this.address = address;
    this.inputNames = inputNames;
    this.weights = inputNames.stream().map(weights::contains).toList()::get;
  }

  /** Lets this form use all the cores, with a copy of these inputs. It comes before any run. */
  public CachedOp withAllCores(Set<String> parameters) {
    wide = inputNames.stream().map(parameters::contains).toList()::get;
    return this;
  }

  /** The names of the inputs, in the order in which they are passed; they may repeat. */
  public List<String> inputNames() {
    return inputNames;
  }

  /**
   * Queues a run, as {@link Invocation} does an operator's. The context is not tracing, recording
   * or training, and the name is for errors.
   */
  public List<ArrayHandle> run(CallContext context, String name, List<ArrayHandle> inputs) {
    ArrayHandle[] operands = inputs.toArray(ArrayHandle[]::new);
    for (ArrayHandle operand : operands) {
      if (!operand.layout().device().equals(context.device)) {
        throw new IllegalArgumentException(name + " needs its inputs on " + context.device);
      }
    }
    graph.pin();
    turn.lock();
    try {
      if (address == 0) {
        throw graph.closedError();
      }
      IntPredicate parameters = wide != null && WideCopies.suit(operands) ? wide : null;
      Kernel kernel =
          (arrays, count, none) ->
              parameters != null
                  ? graph.wide.around(arrays, parameters, moved -> invoke(moved, WideDevice.DEVICE))
                  : invoke(
                      Arrays.stream(arrays).mapToLong(array -> array.address).toArray(),
                      context.device);
      Callee callee = Callee.named(name).weighing(weights);
      List<ArrayHandle> outputs =
          Invocation.run(context, callee, kernel, operands, operands.length, NO_PARAMETERS, null)
              .handles();
      separateOutcomes(name, outputs);
      return outputs;
    } finally {
      turn.unlock();
      graph.unpin();
    }
  }

  /** Frees this form before its graph would. Queued runs keep what they need. */
  public void close() {
    turn.lock();
    try {
      if (address != 0) {
        SymbolApi.MXFreeCachedOp(address);
        address = 0;
        graph.compiled.remove(this);
      }
    } finally {
      turn.unlock();
    }
  }

  /**
   * One output can fail without the others, or with them and be told only once. So each has an
   * origin of its own, which asks the output before it first.
   */
  private static void separateOutcomes(String name, List<ArrayHandle> outputs) {
    for (int i = 1; i < outputs.size(); i++) {
      ArrayHandle[] previous = {outputs.get(i - 1)};
      previous[0].layout();
      outputs.get(i).origin = new Origin(name, NO_PARAMETERS, previous, 1);
    }
  }

  /** The caller holds the turn, and waits. */
  private long[] invoke(long[] inputs, Device on) {
    Scratch out = Scratch.of(12);
    out.memory.putLong(0, 0);
    long at = out.address;
    int type = Codes.of(on.type());
    // MXNet 1.9 takes the device of the first input.
    check(
        Libmxnet.line().isNewest()
            ? Line20Api.MXInvokeCachedOp(
                address, inputs.length, inputs, type, on.id(), at + 8, at, 0)
            : Line19Api.MXInvokeCachedOp(address, inputs.length, inputs, at + 8, at));
    return out.followLongs(0, out.memory.getInt(8));
  }
}
