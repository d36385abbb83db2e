package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A {@link NativeGraph} compiled to run as one operator. Any thread may run it. */
public final class CachedOp {
  private static final Object[] NO_PARAMETERS = {};

  static {
    Libmxnet.bind(CachedOp.class);
  }

  private final NativeGraph graph;
  private final List<String> inputNames;
  private final IntPredicate weights;
  // Concurrent calls can crash, and the library's thread-safe kind refuses dynamic shapes.
  private final Lock turn = new ReentrantLock();

  // Guarded by turn. It is 0 once freed.
  private long address;

  /** Set before the first run, if large runs may use all the cores. */
  volatile @Nullable WideCopies wide;

  CachedOp(NativeGraph graph, long address, List<String> inputNames, Set<String> weights) {
    this.graph = graph;
    this.address = address;
    this.inputNames = inputNames;
    BitSet positions = new BitSet();
    for (int i = 0; i < inputNames.size(); i++) {
      positions.set(i, weights.contains(inputNames.get(i)));
    }
    this.weights = positions::get;
  }

  /** {@return the names of the inputs, in the order in which they are passed; they may repeat} */
  public List<String> inputNames() {
    return inputNames;
  }

  /**
   * Queues a run, as {@link Invocation} does an operator's.
   *
   * @param scope owns the results, and gives the device; it is not tracing, recording or training
   * @param name what errors call the graph
   * @param inputs one for each name, on that device
   * @return the outputs
   */
  public List<NDArray> run(Scope scope, String name, List<NDArray> inputs) {
    ArrayHandle[] operands = inputs.stream().map(Bridge.get()::handle).toArray(ArrayHandle[]::new);
    for (ArrayHandle operand : operands) {
      if (!operand.layout().device().equals(scope.device())) {
        throw new IllegalArgumentException(name + " needs its inputs on " + scope.device());
      }
    }
    graph.pin();
    turn.lock();
    try {
      if (address == 0) {
        throw graph.closedError();
      }
      WideCopies copies = wide;
      boolean large = copies != null && copies.suit(operands);
      Kernel kernel = new Run(address, scope.device(), large ? copies : null);
      List<NDArray> outputs =
          Invocation.run(
                  scope,
                  Callee.named(name).weighing(weights),
                  kernel,
                  operands,
                  operands.length,
                  false,
                  NO_PARAMETERS)
              .arrays();
      separateOutcomes(name, outputs);
      return outputs;
    } finally {
      turn.unlock();
      graph.unpin();
      Reference.reachabilityFence(inputs);
    }
  }

  /** Frees this form before its graph would. Queued runs keep what they need. */
  public void close() {
    turn.lock();
    try {
      if (address != 0) {
        MXFreeCachedOp(address);
        address = 0;
        WideCopies copies = wide;
        if (copies != null) {
          copies.free();
        }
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
  private static void separateOutcomes(String name, List<NDArray> outputs) {
    for (int i = 1; i < outputs.size(); i++) {
      ArrayHandle[] previous = {Bridge.get().handle(outputs.get(i - 1))};
      previous[0].layout();
      Bridge.get().handle(outputs.get(i)).origin = new Origin(name, NO_PARAMETERS, previous, 1);
    }
  }

  record Run(long op, Device device, @Nullable WideCopies wide) implements Kernel {
    @Override
    public long[] invoke(
        ArrayHandle[] operands, int inputCount, boolean hasOut, Object[] parameters) {
      Engine.catchUpWithSeed();
      return wide != null
          ? wide.around(operands, copies -> invoke(copies, OperatorThreads.WIDE))
          : invoke(Arrays.stream(operands).mapToLong(array -> array.address).toArray(), device);
    }

    @Override
    public boolean dependsOnMode() {
      return false;
    }

    private long[] invoke(long[] inputs, Device on) {
      Scratch out = Scratch.of(12);
      out.memory.putLong(0, 0);
      check(Libmxnet.line().invokeCachedOp(op, inputs, on, out.address + 8, out.address));
      return out.followLongs(0, out.memory.getInt(8));
    }
  }

  private static native int MXFreeCachedOp(long op);
}
