package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** A graph that runs as one operator. Any thread may run it. */
public final class CachedOp extends Handle {
  static {
    Libmxnet.bind(CachedOp.class);
  }

  private final List<String> inputNames;
  // Concurrent calls can crash, and the library's thread-safe kind refuses dynamic shapes.
  private final Object turn = new Object();

  private CachedOp(long address, List<String> inputNames) {
    super(address);
    this.inputNames = inputNames;
  }

  /** Call this on a platform thread. */
  static CachedOp of(long symbol, List<String> inputNames) {
    long[] op = {0};
    check(MXCreateCachedOp(symbol, 0, 0, 0, op, (byte) 0));
    return new CachedOp(op[0], inputNames);
  }

  /** {@return the names of the inputs, in the order in which they are passed} */
  public List<String> inputNames() {
    return inputNames;
  }

  /**
   * Queues a run.
   *
   * @param scope owns the results, and gives the device
   * @param name what errors call the graph
   * @param inputs one for each name, on that device
   * @return the outputs
   */
  public List<NDArray> run(Scope scope, String name, List<NDArray> inputs) {
    Owner owner = Bridge.get().owner(scope);
    owner.checkOpen();
    ArrayHandle[] operands = inputs.stream().map(Bridge.get()::handle).toArray(ArrayHandle[]::new);
    for (ArrayHandle operand : operands) {
      if (!operand.layout().device().equals(scope.device())) {
        throw new IllegalArgumentException(name + " needs its inputs on " + scope.device());
      }
    }
    Origin origin = new Origin(name, new Object[0], operands, operands.length);
    int pinned = 0;
    pin();
    Engine.QUEUEING.readLock().lock();
    try {
      for (; pinned < operands.length; pinned++) {
        operands[pinned].pin();
      }
      long[] addresses = Arrays.stream(operands).mapToLong(array -> array.address).toArray();
      long[] outputs;
      synchronized (turn) {
        try {
          outputs = OsThread.queue(() -> invoke(addresses, scope.device()));
        } catch (MXNetException e) {
          throw origin.explain(e, Set.of());
        }
      }
      return List.of(Invocation.own(owner, outputs, origin));
    } finally {
      Engine.QUEUEING.readLock().unlock();
      while (pinned > 0) {
        operands[--pinned].unpin();
      }
      unpin();
      Reference.reachabilityFence(inputs);
    }
  }

  private long[] invoke(long[] inputs, Device device) {
    Engine.catchUpWithSeed();
    Scratch out = Scratch.of(12);
    out.memory.putLong(0, 0);
    int type = device.type() == Device.Type.GPU ? 2 : 1;
    check(
        MXInvokeCachedOp(
            address, inputs.length, inputs, type, device.id(), out.address + 8, out.address, 0));
    return out.followLongs(0, out.memory.getInt(8));
  }

  @Override
  protected void free(long address) {
    MXFreeCachedOp(address);
  }

  @Override
  protected String noun() {
    return "graph";
  }

  private static native int MXCreateCachedOp(
      long symbol, int flagCount, long keys, long values, long[] out, byte threadSafe);

  private static native int MXInvokeCachedOp(
      long op,
      int inputCount,
      long[] inputs,
      int deviceType,
      int deviceId,
      long outputCount,
      long outputs,
      long outStorageTypes);

  private static native int MXFreeCachedOp(long op);
}
