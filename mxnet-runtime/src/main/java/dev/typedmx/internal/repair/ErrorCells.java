package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.call;
import static dev.typedmx.internal.repair.Binary.read;
import static dev.typedmx.internal.repair.Binary.write;

import com.sun.jna.Pointer;

/**
 * The engine's {@code std::shared_ptr<std::exception_ptr>}. A <i>cell</i> is the counted block that
 * holds an exception until a wait throws it. A <i>field</i> is a pointer that shares in a cell.
 */
final class ErrorCells {
  private static final long CELL_BYTES = 32;
  private static final long CELL_COUNTS = 8;
  // The older compiler puts the exception's address here, and the exception after it.
  private static final long CELL_CONTENT = 16;
  private static final long ONE_OWNER = 1L << 32 | 1;
  private static final long FIELD_CELL = 8;
  private static final long EXCEPTION_WHAT = 16;

  private final long release;
  private final long mallocSlot;
  private final long cellException;
  private final long copyException;

  ErrorCells(Binary binary, Quarantine.Places places) {
    release = binary.base() + places.releaseCell();
    // Through this, a preloaded allocator is found as the library finds it.
    mallocSlot = binary.base() + places.malloc();
    cellException = places.cellException();
    copyException = binary.symbol("_ZNSt15__exception_ptr13exception_ptrC1ERKS0_");
  }

  /** The cell that a field points to, or 0. */
  static long in(long field) {
    return read(field + FIELD_CELL);
  }

  boolean isEmpty(long cell) {
    return read(cell + cellException) == 0;
  }

  String message(long cell) {
    long exception = read(cell + cellException);
    return new Pointer(call(read(read(exception) + EXCEPTION_WHAT), exception))
        .getString(0, "UTF-8");
  }

  /** A new cell with the same exception, which each of so many owners must release. */
  long copy(long cell, int owners) {
    long copy = call(read(mallocSlot), CELL_BYTES);
    if (copy == 0) {
      throw new OutOfMemoryError("No native memory is left to record a kernel's error");
    }
    write(copy, read(cell));
    write(copy + CELL_COUNTS, ONE_OWNER + owners - 1);
    write(copy + CELL_CONTENT, copy + cellException);
    call(copyException, copy + cellException, cell + cellException);
    return copy;
  }

  /** Makes a field one of a cell's owners, or with 0 clears it. */
  void set(long field, long cell) {
    long old = in(field);
    write(field, cell == 0 ? 0 : cell + cellException);
    write(field + FIELD_CELL, cell);
    if (old != 0) {
      release(old);
    }
  }

  void release(long cell) {
    call(release, cell);
  }
}
