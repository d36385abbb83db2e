package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cheaper way to queue the four basic operations: packed functions, which parse no text. */
final class PackedArithmetic {
  private static final Set<String> OPERATORS =
      Set.of("_npi_add", "_npi_subtract", "_npi_multiply", "_npi_true_divide");

  // Offsets in scratch memory. The arguments are the two operands, and no output.
  private static final int RESULT = 0;
  private static final int RESULT_TYPE = 8;
  private static final int ARGUMENTS = 16;
  private static final int TYPES = 40;
  private static final int SIZE = 52;

  static {
    Libmxnet.bind(PackedArithmetic.class);
  }

  private final long function;

  private PackedArithmetic(long function) {
    this.function = function;
  }

  /** The function for an operator, if it is one of the four. It must stay on one OS thread. */
  static @Nullable PackedArithmetic of(String operator) {
    if (!OPERATORS.contains(operator)) {
      return null;
    }
    Scratch scratch = Scratch.of(8 + Scratch.sizeOf(operator));
    scratch.putString(8, operator.replace("_npi_", "_npi."));
    check(MXNetFuncGetGlobal(scratch.address + 8, scratch.address));
    long found = scratch.memory.getLong(0);
    return found == 0 ? null : new PackedArithmetic(found);
  }

  /** Queues the operation on this OS thread, and gives the new array. */
  long invoke(long left, long right) {
    Scratch scratch = Scratch.of(SIZE);
    ByteBuffer memory = scratch.memory;
    long at = scratch.address;
    memory.putLong(ARGUMENTS, left).putLong(ARGUMENTS + 8, right).putLong(ARGUMENTS + 16, 0);
    memory.putInt(TYPES, TypeCodes.ARRAY).putInt(TYPES + 4, TypeCodes.ARRAY);
    memory.putInt(TYPES + 8, TypeCodes.NULL);
    check(MXNetFuncCall(function, at + ARGUMENTS, at + TYPES, 3, at + RESULT, at + RESULT_TYPE));
    return memory.getLong(RESULT);
  }

  private static native int MXNetFuncGetGlobal(long name, long out);

  private static native int MXNetFuncCall(
      long function, long arguments, long types, int count, long result, long resultType);
}
