package dev.typedmx.internal.call;

import dev.typedmx.DType;
import dev.typedmx.StorageType;
import dev.typedmx.internal.c.ArrayApi;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Results;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.spi.Trait;
import java.util.Arrays;
import java.util.Set;

/**
 * Keeps oneDNN's blocked layouts from the kernels that are not known to take them. Many read such
 * an array as if it were row-major, or write past it. So each array that may be blocked is marked,
 * and is put back in row-major order before any other use than one of those that suit its mark.
 */
public final class Blocking {
  /** Why an array may be blocked. */
  private sealed interface Mark {}

  private enum Result implements Mark {
    FEATURE_MAPS,
    OTHER
  }

  /** The layout suits only a call with the same parameters. */
  @SuppressWarnings("ArrayRecordComponent") // A call's parameters never change.
  private record Weight(String of, Object[] parameters) implements Mark {}

  private static final int AXES_OF_MAPS = 4;
  private static final Set<DType> BLOCKABLE =
      Set.of(DType.FLOAT32, DType.BFLOAT16, DType.INT8, DType.UINT8, DType.INT32);
  private static final Object[] NO_PARAMETERS = {};

  private Blocking() {}

  /**
   * Whether {@link #prepare} would change anything, for which it needs the write lock of {@link
   * QueueLock}. It is asked under the read lock.
   */
  static boolean isNeeded(
      Callee callee, boolean training, boolean recorded, ArrayHandle[] operands, Object[] given) {
    for (int i = 0; i < operands.length; i++) {
      Mark mark = (Mark) operands[i].blocked;
      boolean weight = !training && callee.weights().test(i);
      if (mark == null
          ? weight
          : (recorded && !isStacked(callee, i)) || !suits(mark, callee, weight, i, given)) {
        return true;
      }
    }
    return false;
  }

  /** Gives the pinned operands of a call the layouts that it can take, and marks its weights. */
  static void prepare(
      Callee callee,
      boolean training,
      boolean recorded,
      ArrayHandle[] operands,
      int inputCount,
      Object[] given) {
    for (int i = 0; i < operands.length; i++) {
      Mark mark = (Mark) operands[i].blocked;
      boolean weight = !training && callee.weights().test(i);
      // Few backward kernels are known to take them, and no kernel to write over one.
      boolean fragile = (recorded && !isStacked(callee, i)) || inputCount < operands.length;
      if (mark != null && (fragile || !suits(mark, callee, weight, i, given))) {
        makePlain(operands[i]);
      }
    }
    for (int i = 0; i < inputCount && !training; i++) {
      if (callee.weights().test(i)) {
        operands[i].blocked = new Weight(callee.name(), given);
      }
    }
  }

  /** Marks the first result of a call that has been queued, if that may be blocked. */
  static void markResult(Callee callee, ArrayHandle[] operands, int inputCount, Results results) {
    boolean maps = callee.has(Trait.BLOCKS_RESULT);
    boolean permutes = callee.has(Trait.PERMUTES_RESULT);
    boolean permuted = false;
    for (int i = 0; i < inputCount; i++) {
      maps |= operands[i].blocked == Result.FEATURE_MAPS && callee.has(Trait.TAKES_BLOCKED);
      permuted |= permutes && hasUnitAxis(operands[i]);
    }
    if (maps || permutes) {
      ArrayHandle result =
          inputCount < operands.length ? operands[inputCount] : results.handles().get(0);
      // The inputs' layouts are known without a native call. A stack gives them a unit axis.
      int axes = operands[0].layout().shape().ndim();
      if (maps || permuted || result.layout().shape().ndim() > axes) {
        result.blocked = maps && axes == AXES_OF_MAPS ? Result.FEATURE_MAPS : Result.OTHER;
      }
    }
  }

  private static boolean hasUnitAxis(ArrayHandle array) {
    return Arrays.stream(array.layout().shape().toArray()).anyMatch(extent -> extent == 1);
  }

  /**
   * Queues work that leaves a pinned array row-major, with the same values. A convolution reorders
   * its weight some time after it ran, but not once the weight has been written again.
   */
  public static void makePlain(ArrayHandle array) {
    Layout layout = array.layout();
    if (array.blocked != null
        && layout.storageType() == StorageType.DENSE
        && layout.shape().ndim() > 1
        && layout.shape().size() > 1
        && BLOCKABLE.contains(layout.dtype())) {
      NativeOperator copy = Chore.PLAIN_COPY.operator();
      OsThread.queue(
          () -> {
            long plain = copy.invoke(new ArrayHandle[] {array}, 1, NO_PARAMETERS)[0];
            try {
              copy.invokeInto(plain, array.address);
              return true;
            } finally {
              ArrayApi.MXNDArrayFree(plain);
            }
          });
    }
    array.blocked = array.shared ? array.blocked : null;
  }

  /** Marks an array that a packed function or another handle may block, unknown to us. */
  static void suspect(ArrayHandle array) {
    array.blocked = Result.OTHER;
  }

  /** Whether an array is still as a convolution, or a layer stacked on one, left it. */
  public static boolean isFeatureMaps(ArrayHandle array) {
    return array.blocked == Result.FEATURE_MAPS;
  }

  private static boolean isStacked(Callee callee, int input) {
    return input == 0 && callee.has(Trait.STACKED);
  }

  private static boolean suits(Mark mark, Callee callee, boolean weight, int at, Object[] given) {
    if (mark instanceof Weight use) {
      return weight && use.of.equals(callee.name()) && Arrays.equals(use.parameters, given);
    }
    return mark == Result.FEATURE_MAPS
        && callee.has(Trait.TAKES_BLOCKED)
        && !callee.weights().test(at);
  }
}
