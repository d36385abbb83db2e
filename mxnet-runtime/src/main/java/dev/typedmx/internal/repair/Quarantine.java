package dev.typedmx.internal.repair;

import static dev.typedmx.internal.repair.Binary.elements;
import static dev.typedmx.internal.repair.Binary.read;

import com.sun.jna.Pointer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a kernel's error with the arrays that it spoils.
 *
 * <p>The engine skips an operation if any of its variables holds an error, and leaves one shared
 * cell in every variable that a failed or skipped operation writes. A workspace or generator is
 * such a variable, so the error spreads; and the first wait empties the cell for all. This takes
 * over that step: each array gets a cell of its own, and nothing else gets any.
 *
 * <p>Engine threads wait for this object's lock, so no virtual thread may take it.
 */
public final class Quarantine {
  /**
   * What differs between the builds.
   *
   * @param onComplete the slot of {@code OnComplete}
   * @param onSkip that of {@code AddToGlobalExceptions}, which is then called only for an operation
   *     that is about to be skipped
   * @param malloc that of {@code malloc}
   * @param releaseCell the function that drops one owner of a cell
   * @param cellException where a cell has its exception
   * @param chunkVariable where an array's memory has its variable
   * @param workspacesResources where a thread's workspaces have their list of resources
   */
  record Places(
      long onComplete,
      long onSkip,
      long malloc,
      long releaseCell,
      long cellException,
      long chunkVariable,
      long workspacesResources) {}

  static final Places PLACES_20 =
      new Places(0xda1a4f8, 0xda36cf0, 0xda4ce08, 0xef9490, 0x10, 0x60, 0x28);
  static final Places PLACES_19 =
      new Places(0x9484f50, 0x949d8e8, 0x94b0c28, 0x1275770, 0x18, 0x48, 0x20);

  private static final String ON_COMPLETE =
      "_ZN5mxnet6engine14ThreadedEngine10OnCompleteEPNS0_11ThreadedOprE";
  private static final String HAS_ERROR = "48 83 7e 68 00"; // cmp [rsi + OPERATION_ERROR], 0

  private static final long OPERATION_WRITES = 0x38;
  private static final long OPERATION_KIND = 0x50;
  private static final long OPERATION_NAME = 0x58;
  private static final long OPERATION_ERROR = 0x68;
  private static final int KIND_DELETE = 5;
  private static final long VARIABLE_ERROR = 0x10;

  // An older cell still fails its array, but no longer says which operator began it.
  private static final int REMEMBERED_CELLS = 4096;
  private static final int REMEMBERED_ERRORS = 256;

  private final long chunkVariable;
  private final ErrorCells cells;
  private final Resources resources;
  private final Map<Long, String> statistics = new ConcurrentHashMap<>();

  // Guarded by this. Both are oldest first.
  private final Map<Long, KernelError> causes = new LinkedHashMap<>();
  private final Set<KernelError> unclaimed = new LinkedHashSet<>();

  private Quarantine(Binary binary, Places places) {
    chunkVariable = places.chunkVariable;
    cells = new ErrorCells(binary, places);
    resources = new Resources(binary, places.workspacesResources);
  }

  /** The consumer gets each operation that has failed or been skipped. */
  static @Nullable Quarantine install(Binary binary, Places places, LongConsumer abandoned) {
    Quarantine quarantine = new Quarantine(binary, places);
    if (!Detour.before(
        binary.base() + places.onComplete,
        binary.symbol(ON_COMPLETE),
        HAS_ERROR,
        (engine, operation, unused) -> {
          abandoned.accept(operation);
          return quarantine.onComplete(operation);
        })) {
      return null;
    }
    Detour.instead(
        binary.base() + places.onSkip,
        (engine, field, unused) -> quarantine.onSkip(field - OPERATION_ERROR));
    return quarantine;
  }

  /** What spoiled an array whose wait has just failed, if still known. The caller reports it. */
  public synchronized @Nullable KernelError claim(long array) {
    KernelError cause = causes.get(ErrorCells.in(variable(array) + VARIABLE_ERROR));
    unclaimed.remove(cause);
    return cause;
  }

  /** The errors that no wait has thrown and that were not taken before, oldest first. */
  public synchronized List<KernelError> takeUnheard() {
    causes.forEach(this::noteIfThrown);
    List<KernelError> unheard = List.copyOf(unclaimed);
    unclaimed.clear();
    return unheard;
  }

  /**
   * Says whether an array may be the moving statistics of a batch normalization. The engine counts
   * those as written even in inference, so one bad input would spoil them for every later one.
   *
   * @param from a part of the names of such operators, before such a use; null before the array is
   *     freed
   */
  public void spare(long array, @Nullable String from) {
    if (from != null) {
      statistics.put(variable(array), from);
    } else {
      statistics.remove(variable(array));
    }
  }

  private long variable(long array) {
    return read(read(array) + chunkVariable);
  }

  // The engine would skip even the freeing of a failed array.
  private long onSkip(long operation) {
    if (new Pointer(operation).getInt(OPERATION_KIND) == KIND_DELETE) {
      cells.set(operation + OPERATION_ERROR, 0);
    }
    return 0;
  }

  private synchronized long onComplete(long operation) {
    long cell = ErrorCells.in(operation + OPERATION_ERROR);
    KernelError cause = causes.get(cell);
    if (cause == null && cells.isEmpty(cell)) {
      return 0;
    }
    String name = new Pointer(read(operation + OPERATION_NAME)).getString(0, "UTF-8");
    Set<Long> shared = resources.variables();
    long[] spoiled =
        elements(operation + OPERATION_WRITES, Long.BYTES)
            .map(Binary::read)
            .filter(variable -> !shared.contains(variable))
            .filter(variable -> !isSpared(variable, name))
            .toArray();
    if (cause == null && spoiled.length > 0) {
      cause = new KernelError(name, cells.copy(cell, 1), cells.message(cell));
      unclaimed.add(cause);
      if (unclaimed.size() > REMEMBERED_ERRORS) {
        unclaimed.remove(unclaimed.iterator().next());
      }
    }
    for (int i = 0; cause != null && i < spoiled.length; i++) {
      long own = cells.copy(cause.original, 2);
      causes.put(own, cause);
      cause.copies++;
      cells.set(spoiled[i] + VARIABLE_ERROR, own);
    }
    cells.set(operation + OPERATION_ERROR, 0);
    forgetOldCells();
    return 0;
  }

  private boolean isSpared(long variable, String operator) {
    String from = statistics.get(variable);
    return from != null && operator.contains(from);
  }

  private void forgetOldCells() {
    Iterator<Map.Entry<Long, KernelError>> oldest = causes.entrySet().iterator();
    while (causes.size() > REMEMBERED_CELLS) {
      Map.Entry<Long, KernelError> entry = oldest.next();
      long cell = entry.getKey();
      KernelError cause = entry.getValue();
      oldest.remove();
      noteIfThrown(cell, cause);
      cells.release(cell);
      if (--cause.copies == 0) {
        cells.release(cause.original);
      }
    }
  }

  // Some calls wait for their own result, and throw its error at once.
  private void noteIfThrown(long cell, KernelError cause) {
    if (cells.isEmpty(cell)) {
      unclaimed.remove(cause);
    }
  }
}
