package dev.typedmx.internal.plugin;

import static dev.typedmx.internal.c.Errors.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.typedmx.Device;
import dev.typedmx.internal.c.ArrayApi;
import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.call.Callee;
import dev.typedmx.internal.call.Invocation;
import dev.typedmx.internal.call.Kernel;
import dev.typedmx.internal.memory.ArrayHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a legacy function. The library checks no count, so the caller must have. A null input
 * is the library's array of no shape.
 */
@SuppressWarnings("ArrayRecordComponent") // The scalars never change.
public record LegacyKernel(
    LegacyFunction function,
    List<@Nullable ArrayHandle> inputs,
    float[] scalars,
    Map<String, byte[]> parameters)
    implements Kernel {
  /** Refuses a scope whose calls must all be operators. */
  public static void checkScope(CallContext context, String name) {
    context.checkCallable(name);
    if (context.trace() != null) {
      throw new IllegalStateException(
          name + " is a legacy function, which cannot be traced. Use operators there.");
    }
    if (context.isRecording()) {
      throw new IllegalStateException(
          "%s is a legacy function, which has no gradient and cannot be recorded. Use operators, or call it in paused()."
              .formatted(name));
    }
  }

  /**
   * Queues the call, once its arrays are computed. With no outputs given, it makes them. The shown
   * parameters are for messages.
   */
  public List<ArrayHandle> run(CallContext context, List<ArrayHandle> out, Object[] shown) {
    ArrayHandle[] operands =
        Stream.concat(inputs.stream().filter(Objects::nonNull), out.stream())
            .toArray(ArrayHandle[]::new);
    for (ArrayHandle operand : operands) {
      // These functions know nothing of oneDNN's layouts, which reading an array undoes.
      if (operand.layout().device().type() == Device.Type.CPU) {
        operand.read(elements -> true);
      }
    }
    int inputCount = operands.length - out.size();
    return Invocation.run(
            context, Callee.named(function.name()), this, operands, inputCount, shown, null)
        .handles();
  }

  @Override
  public long[] invoke(ArrayHandle[] operands, int inputCount, Object[] shown) {
    boolean hasOut = inputCount < operands.length;
    List<Long> blanks = new ArrayList<>();
    List<Memory> strings = new ArrayList<>();
    try {
      long[] used = inputs.stream().mapToLong(a -> a == null ? blank(blanks) : a.address).toArray();
      long[] written = new long[function.declared().outputCount()];
      Arrays.setAll(written, i -> hasOut ? operands[inputCount + i].address : blank(blanks));
      long[] keys =
          parameters.keySet().stream().mapToLong(k -> string(k.getBytes(UTF_8), strings)).toArray();
      long[] values = parameters.values().stream().mapToLong(v -> string(v, strings)).toArray();

      check(
          EngineApi.MXFuncInvoke(
              function.address(), used, scalars, written, keys.length, keys, values));
      if (hasOut) {
        return new long[0];
      }
      blanks.removeAll(Arrays.stream(written).boxed().toList());
      return written;
    } finally {
      blanks.forEach(ArrayApi::MXNDArrayFree);
      strings.forEach(Memory::close);
    }
  }

  private static long blank(List<Long> made) {
    long[] array = {0};
    check(ArrayApi.MXNDArrayCreateNone(array));
    made.add(array[0]);
    return array[0];
  }

  private static long string(byte[] bytes, List<Memory> made) {
    Memory memory = new Memory(bytes.length + 1L);
    made.add(memory);
    memory.write(0, bytes, 0, bytes.length);
    memory.setByte(bytes.length, (byte) 0);
    return Pointer.nativeValue(memory);
  }
}
