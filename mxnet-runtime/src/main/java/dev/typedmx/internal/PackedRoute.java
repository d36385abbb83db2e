package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cheaper way to queue the commonest operators: their packed functions, which parse no text. */
final class PackedRoute {
  /** What a function takes in one place. */
  private enum Slot {
    INPUT,
    AXIS,
    KEEPDIMS,
    /** A dtype, an initial value or an output. Calls that have one take the ordinary route. */
    UNSET
  }

  private static final Slot[] BINARY = {Slot.INPUT, Slot.INPUT, Slot.UNSET};
  private static final Slot[] EXTREME = {Slot.INPUT, Slot.AXIS, Slot.KEEPDIMS, Slot.UNSET};
  private static final Slot[] MEAN = {Slot.INPUT, Slot.AXIS, Slot.UNSET, Slot.KEEPDIMS, Slot.UNSET};
  private static final Slot[] TOTAL = {
    Slot.INPUT, Slot.AXIS, Slot.UNSET, Slot.KEEPDIMS, Slot.UNSET, Slot.UNSET
  };
  private static final Map<String, Slot[]> SIGNATURES =
      Map.of(
          "_npi_add", BINARY,
          "_npi_subtract", BINARY,
          "_npi_multiply", BINARY,
          "_npi_true_divide", BINARY,
          "_npi_max", EXTREME,
          "_npi_min", EXTREME,
          "_npi_mean", MEAN,
          "_npi_sum", TOTAL,
          "_npi_prod", TOTAL);

  private static final int ALL_AXES = Integer.MIN_VALUE;
  private static final int NO_LONE_AXIS = Integer.MAX_VALUE;

  // Offsets in scratch memory.
  private static final int RESULT = 0;
  private static final int RESULT_TYPE = 8;
  private static final int ARGUMENTS = 16;
  private static final int TYPES = ARGUMENTS + 8 * TOTAL.length;
  private static final int SIZE = TYPES + 4 * TOTAL.length;

  static {
    Libmxnet.bind(PackedRoute.class);
  }

  private final long function;
  private final Slot[] slots;
  private final boolean reduces;

  private PackedRoute(long function, Slot[] slots) {
    this.function = function;
    this.slots = slots;
    this.reduces = slots[1] == Slot.AXIS;
  }

  /** The route for an operator, if the library has one. It must stay on one OS thread. */
  static @Nullable PackedRoute of(String operator) {
    Slot[] slots = SIGNATURES.get(operator);
    if (slots == null) {
      return null;
    }
    Scratch scratch = Scratch.of(8 + Scratch.sizeOf(operator));
    scratch.putString(8, operator.replace("_npi_", "_npi."));
    check(MXNetFuncGetGlobal(scratch.address + 8, scratch.address));
    long found = scratch.memory.getLong(0);
    return found == 0 ? null : new PackedRoute(found, slots);
  }

  /** Queues a call on this OS thread and gives the new array, or 0 if it cannot go this way. */
  long invoke(ArrayHandle[] inputs, Object[] parameters) {
    if (inputs.length != (reduces ? 1 : 2) || (!reduces && parameters.length > 0)) {
      return 0;
    }
    int axis = ALL_AXES;
    boolean keepdims = false;
    for (int i = 0; i < parameters.length; i += 2) {
      Object value = parameters[i + 1];
      if ("axis".equals(parameters[i]) && value instanceof String text) {
        axis = loneAxis(text);
      } else if ("keepdims".equals(parameters[i])
          && ("true".equals(value) || "false".equals(value))) {
        keepdims = "true".equals(value);
      } else {
        return 0;
      }
    }
    return axis == NO_LONE_AXIS ? 0 : call(inputs, axis, keepdims);
  }

  private long call(ArrayHandle[] inputs, int axis, boolean keepdims) {
    Scratch scratch = Scratch.of(SIZE);
    ByteBuffer memory = scratch.memory;
    for (int i = 0; i < slots.length; i++) {
      switch (slots[i]) {
        case INPUT -> put(memory, i, TypeCodes.ARRAY, inputs[i].address);
        case AXIS -> put(memory, i, axis == ALL_AXES ? TypeCodes.NULL : TypeCodes.INT, axis);
        case KEEPDIMS -> put(memory, i, TypeCodes.INT, keepdims ? 1 : 0);
        case UNSET -> put(memory, i, TypeCodes.NULL, 0);
      }
    }
    long at = scratch.address;
    check(
        MXNetFuncCall(
            function, at + ARGUMENTS, at + TYPES, slots.length, at + RESULT, at + RESULT_TYPE));
    return memory.getLong(RESULT);
  }

  private static void put(ByteBuffer memory, int slot, int type, long value) {
    memory.putLong(ARGUMENTS + 8 * slot, value).putInt(TYPES + 4 * slot, type);
  }

  /** Reads a tuple of one digit, such as {@code (1)} or {@code (-1)}. */
  private static int loneAxis(String text) {
    boolean negative = text.startsWith("(-");
    int at = negative ? 2 : 1;
    if (text.length() != at + 2 || !text.startsWith("(") || !text.endsWith(")")) {
      return NO_LONE_AXIS;
    }
    int digit = text.charAt(at) - '0';
    return digit < 0 || digit > 9 ? NO_LONE_AXIS : negative ? -digit : digit;
  }

  private static native int MXNetFuncGetGlobal(long name, long out);

  private static native int MXNetFuncCall(
      long function, long arguments, long types, int count, long result, long resultType);
}
