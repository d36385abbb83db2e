package dev.typedmx.internal.call;

import static dev.typedmx.internal.c.Errors.check;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.c.Scratch;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.packed.PackedRoute;
import dev.typedmx.internal.registry.Registry;
import dev.typedmx.internal.value.Real;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An operator of the library, and the one native call that runs it. */
public final class NativeOperator implements Kernel {
  // Offsets in scratch memory. The lists of operands, keys and values follow, then the strings.
  private static final int OUTPUTS = 0;
  private static final int OUTPUT_COUNT = 8;

  private static final int LISTS = 16;

  // The library never frees an operator.
  private static final Map<String, NativeOperator> FOUND = new ConcurrentHashMap<>();

  private final long address;
  private final String engineName;
  private final Set<String> declared;

  private NativeOperator(String name) {
    address = Registry.operatorHandle(name);
    Registry.Entry entry = Registry.operator(name).entry();
    engineName = entry.name();
    declared = Set.copyOf(entry.arguments().stream().map(Registry.Argument::name).toList());
  }

  /** The operator with this name or alias. */
  public static NativeOperator find(String name) {
    NativeOperator operator = FOUND.get(name);
    if (operator == null) {
      try {
        operator =
            QueueLock.usingRegistries(() -> new NativeOperator(Registry.registeredName(name)));
      } catch (MXNetException e) {
        String problem =
            "MXNet %s has no operator named %s. If it is from a library of your own, load that first with MX.loadLibrary."
                .formatted(Libmxnet.version(), name);
        throw new MXNetException(MXNetException.Kind.NOT_IMPLEMENTED, problem, e);
      }
      FOUND.put(name, operator);
    }
    return operator;
  }

  /** Whether a call's name stands for the operator that the engine knows by another. */
  static boolean isAlias(String called, String engineName) {
    NativeOperator operator = FOUND.get(called);
    return operator != null && operator.engineName.equals(engineName);
  }

  /** Whether the library declares each of these parameters, which are keys and values in turn. */
  public boolean declaresKeysOf(Object[] parameters) {
    for (int i = 0; i < parameters.length; i += 2) {
      if (!declared.contains((String) parameters[i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public long[] invoke(ArrayHandle[] operands, int inputCount, Object[] parameters) {
    return invokeDirectly(null, operands, inputCount, parameters).clone();
  }

  /** A quicker {@link #invoke}. What it returns lasts only until this thread's next call. */
  long[] invokeDirectly(
      @Nullable PackedRoute packed, ArrayHandle[] operands, int inputCount, Object[] parameters) {
    boolean hasOut = inputCount < operands.length;
    long result = packed == null || hasOut ? 0 : packed.invoke(operands, parameters);
    if (result == 0) {
      Seeds.catchUp();
      Scratch scratch = call(operands, inputCount, parameters);
      int count = hasOut ? 0 : scratch.memory.getInt(OUTPUT_COUNT);
      if (count != 1) {
        return scratch.followLongs(OUTPUTS, count);
      }
      result = new Pointer(scratch.memory.getLong(OUTPUTS)).getLong(0);
    }
    long[] lone = Scratch.of(0).lone;
    lone[0] = result;
    return lone;
  }

  /**
   * Runs an operator that computes its one output before it returns, and queues nothing. Unlike
   * other calls, it keeps no thread waiting and needs no workspace. No other thread may know the
   * input, and the output has no owner yet.
   */
  public ArrayHandle computeHere(ArrayHandle input, String... parameters) {
    input.pin();
    try {
      ArrayHandle[] operands = {input};
      long[] results = OsThread.call(() -> call(operands, 1, parameters).followLongs(OUTPUTS, 1));
      return new ArrayHandle(results[0], null);
    } finally {
      input.unpin();
    }
  }

  /** Queues a call that has one input and no parameters, on arrays that have no handle. */
  public void invokeInto(long input, long output) {
    Scratch scratch = Scratch.of(LISTS + 16);
    long at = scratch.address;
    scratch.memory.putLong(OUTPUTS, at + LISTS + 8).putInt(OUTPUT_COUNT, 1);
    scratch.memory.putLong(LISTS, input).putLong(LISTS + 8, output);
    check(
        EngineApi.MXImperativeInvoke(
            address, 1, at + LISTS, at + OUTPUT_COUNT, at + OUTPUTS, 0, 0, 0, 0));
  }

  /** Gives the scratch memory in which the library has left the outputs. */
  private Scratch call(ArrayHandle[] operands, int inputCount, Object[] parameters) {
    int count = parameters.length / 2;
    int textBytes = 0;
    boolean mayBeInfinite = false;
    for (int i = 0; i < count; i++) {
      String value = Real.textOf(parameters[2 * i + 1]);
      textBytes += Scratch.sizeOf(Real.textOf(parameters[2 * i])) + Scratch.sizeOf(value);
      mayBeInfinite |= value.indexOf('i') >= 0 || value.indexOf('I') >= 0;
    }
    int keys = LISTS + 8 * operands.length;
    int values = keys + 8 * count;
    int end = values + 8 * count;
    Scratch scratch = Scratch.of(end + textBytes);
    ByteBuffer memory = scratch.memory;
    long at = scratch.address;
    memory.putLong(OUTPUTS, inputCount < operands.length ? at + LISTS + 8L * inputCount : 0);
    memory.putInt(OUTPUT_COUNT, operands.length - inputCount);
    for (int i = 0; i < operands.length; i++) {
      memory.putLong(LISTS + 8 * i, operands[i].address);
    }
    for (int i = 0; i < count; i++) {
      memory.putLong(keys + 8 * i, at + end);
      end = scratch.putString(end, Real.textOf(parameters[2 * i]));
      memory.putLong(values + 8 * i, at + end);
      end = scratch.putString(end, Real.textOf(parameters[2 * i + 1]));
    }
    if (mayBeInfinite) {
      // The library refuses an infinity while errno is ERANGE, whoever left it so.
      Native.setLastError(0);
    }
    check(
        EngineApi.MXImperativeInvoke(
            address,
            inputCount,
            at + LISTS,
            at + OUTPUT_COUNT,
            at + OUTPUTS,
            count,
            at + keys,
            at + values,
            0));
    return scratch;
  }
}
