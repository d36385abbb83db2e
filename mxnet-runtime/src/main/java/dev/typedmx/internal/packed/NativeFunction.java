package dev.typedmx.internal.packed;

import static dev.typedmx.internal.c.Errors.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.c.PackedApi;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Handle;
import dev.typedmx.internal.value.TypeCodes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A global packed function, and the one native call that runs it. */
public final class NativeFunction {
  // A function that counts back from its last argument reads before the first when given too few.
  // There it finds this many values of a type that it does not take, and fails cleanly.
  private static final int PADDING = 16;

  // Each is looked up once, and kept for the life of the process.
  private static final Map<String, NativeFunction> FOUND = new ConcurrentHashMap<>();

  public final String name;
  final long address;

  /** A result that is one of the call's own arguments. */
  public record Argument(int index) {}

  private NativeFunction(String name, long address) {
    this.name = name;
    this.address = address;
  }

  /** The names of all the functions, sorted. */
  public static List<String> names() {
    return OsThread.call(
        () -> {
          int[] count = {0};
          long[] names = {0};
          check(PackedApi.MXNetFuncListGlobalNames(count, names));
          return Arrays.stream(new Pointer(names[0]).getStringArray(0, count[0], UTF_8.name()))
              .sorted()
              .toList();
        });
  }

  /** The function, if the library has it. */
  public static Optional<NativeFunction> find(String name) {
    return Optional.ofNullable(FOUND.computeIfAbsent(name, NativeFunction::lookUp));
  }

  private static @Nullable NativeFunction lookUp(String name) {
    long[] found = {0};
    OsThread.run(() -> check(PackedApi.MXNetFuncGetGlobal((name + "\0").getBytes(UTF_8), found)));
    return found[0] == 0 ? null : new NativeFunction(name, found[0]);
  }

  /**
   * Calls it on this OS thread. Arguments and result are null, or a Long, Double, String, byte[] or
   * handle; the result can also be an {@link Argument}. A handle comes pinned, and returns unowned.
   */
  public @Nullable Object invoke(@Nullable Object[] arguments) {
    int slots = PADDING + arguments.length;
    long codes = 8L * slots;
    byte[][] texts = new byte[arguments.length][];
    long end = 16L * slots;
    long size = end;
    for (int i = 0; i < arguments.length; i++) {
      Object text = arguments[i] instanceof String string ? string.getBytes(UTF_8) : arguments[i];
      if (text instanceof byte[] bytes) {
        texts[i] = bytes;
        size += spaceFor(bytes);
      }
    }
    try (Memory memory = new Memory(size)) {
      memory.clear();
      long at = Pointer.nativeValue(memory);
      long[] values = new long[slots];
      int[] types = new int[slots];
      Arrays.fill(types, TypeCodes.ADDRESS);
      for (int i = 0; i < arguments.length; i++) {
        Object argument = arguments[i];
        types[PADDING + i] = Libmxnet.line().toPackedCode(codeOf(argument));
        if (texts[i] != null) {
          // Bytes go as the address of an address and a length; a string as the bytes after those.
          memory.setLong(end, at + end + 16);
          memory.setLong(end + 8, texts[i].length);
          memory.write(end + 16, texts[i], 0, texts[i].length);
          values[PADDING + i] = at + end + (argument instanceof String ? 16 : 0);
          end += spaceFor(texts[i]);
        } else if (argument instanceof Handle handle) {
          values[PADDING + i] = handle.address;
        } else if (argument instanceof Double real) {
          values[PADDING + i] = Double.doubleToRawLongBits(real);
        } else if (argument instanceof Long integer) {
          values[PADDING + i] = integer;
        }
      }
      memory.write(0, values, 0, slots);
      memory.write(codes, types, 0, slots);
      long[] value = {0};
      int[] code = {0};
      check(
          PackedApi.MXNetFuncCall(
              address, at + 8 * PADDING, at + codes + 4 * PADDING, arguments.length, value, code));
      return decode(code[0], value[0], arguments);
    }
  }

  /** Copies the bytes that an address and a length stand for. */
  static byte[] bytesAt(Pointer span) {
    int length = Math.toIntExact(span.getLong(8));
    return length == 0 ? new byte[0] : span.getPointer(0).getByteArray(0, length);
  }

  private static long spaceFor(byte[] text) {
    return 16 + (text.length / 8 + 1) * 8L;
  }

  private static int codeOf(@Nullable Object argument) {
    if (argument instanceof Handle) {
      return argument instanceof ArrayHandle ? TypeCodes.ARRAY : TypeCodes.OBJECT;
    } else if (argument instanceof Number) {
      return argument instanceof Long ? TypeCodes.INT : TypeCodes.FLOAT;
    } else if (argument instanceof String) {
      return TypeCodes.STRING;
    }
    return argument == null ? TypeCodes.NULL : TypeCodes.BYTES;
  }

  private @Nullable Object decode(int code, long value, @Nullable Object[] arguments) {
    return switch (Libmxnet.line().fromPackedCode(code)) {
      case TypeCodes.NULL -> null;
      case TypeCodes.INT, TypeCodes.UINT -> Long.valueOf(value);
      case TypeCodes.FLOAT -> Double.valueOf(Double.longBitsToDouble(value));
      case TypeCodes.STRING -> new Pointer(value).getString(0, UTF_8.name());
      case TypeCodes.BYTES -> bytesAt(new Pointer(value));
      case TypeCodes.OBJECT -> new ObjectHandle(value);
      case TypeCodes.ARGUMENT_INDEX -> new Argument((int) value);
      case TypeCodes.ARRAY -> value == 0 ? null : array(value, arguments);
      default ->
          throw new UnsupportedOperationException(
              name + " returned a value of type code " + code + ", which has no form in Java");
    };
  }

  /** An argument that is handed back is still its caller's, and must not be freed twice. */
  private static Object array(long address, @Nullable Object[] arguments) {
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof ArrayHandle array && array.address == address) {
        return new Argument(i);
      }
    }
    return new ArrayHandle(address, null);
  }
}
