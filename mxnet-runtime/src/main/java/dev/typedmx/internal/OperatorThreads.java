package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import com.sun.jna.Callback;
import com.sun.jna.Function;
import com.sun.jna.Pointer;
import dev.typedmx.Device;
import dev.typedmx.internal.load.Cores;
import dev.typedmx.internal.load.Environment;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Fits the threads that an operator uses to the real cores, unless the user has chosen them.
 *
 * <p>Too many are cut for the whole process. Too few are not raised for it, since even a tiny
 * operator then starts a parallel region, and spins in it while the caller needs a core. So large
 * work goes to a device of its own, whose engine thread has all the cores.
 */
final class OperatorThreads {
  /** The library gives each numbered CPU device its own engine thread. */
  static final Device WIDE = new Device(Device.Type.CPU, 255);

  private static final String COUNT = "OMP_NUM_THREADS";
  private static final String IMAGE_COUNT = "OPENCV_FOR_THREADS_NUM";
  private static final int CPU = 1;

  // Guarded by the class. It is 0 when there is to be no wide device.
  private static int wideCount;
  private static boolean widened;
  private static boolean chosen;

  private OperatorThreads() {}

  /** What the engine runs. */
  interface Task extends Callback {
    void invoke(Pointer context, Pointer argument);
  }

  /** Must come before the library is loaded. Only the first call counts. */
  static synchronized void choose(Cores cores) {
    boolean late = chosen;
    chosen = true;
    if (!late && !isSet(IMAGE_COUNT)) {
      // OpenCV's threads spin between images, on cores that a loader's workers need.
      Environment.set(Map.of(IMAGE_COUNT, "1"));
    }
    if (late || isSet(COUNT) || isSet("MXNET_OMP_MAX_THREADS")) {
      return;
    }
    if (cores.real() < cores.assumed()) {
      Environment.set(Map.of(COUNT, Integer.toString(cores.real())));
    } else if (cores.real() > cores.assumed()
        && Settings.get("MXNET_CPU_WORKER_NTHREADS", "1").equals("1")
        && !isSet("MXNET_ENGINE_TYPE")) {
      wideCount = cores.real();
    }
  }

  /**
   * Tells whether {@link #WIDE} has more threads than other devices. It needs a platform thread.
   */
  static synchronized boolean widen() {
    if (wideCount > 0 && !widened) {
      try {
        Function setCount = Libmxnet.function("omp_set_num_threads");
        Object[] count = {wideCount};
        runOn(WIDE, () -> setCount.invokeVoid(count));
        widened = true;
      } catch (UnsatisfiedLinkError builtWithoutOpenMp) {
        wideCount = 0;
      }
    }
    return widened;
  }

  /** Runs work on a CPU device's engine thread, and waits for it. */
  static void runOn(Device device, Runnable work) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    Task task =
        (running, argument) -> {
          try {
            work.run();
          } finally {
            done.complete(true);
          }
        };
    int[] context = {CPU, device.id()};
    Object[] arguments = {task, null, null, context, null, 0, null, 0, null, 0, null};
    try {
      check(Libmxnet.function("MXEnginePushSync").invokeInt(arguments));
      done.join();
    } finally {
      Reference.reachabilityFence(task);
    }
  }

  private static boolean isSet(String variable) {
    return !Settings.get(variable, "").isEmpty();
  }
}
