package dev.typedmx.internal.load;

import java.util.Map;

/**
 * Fits the threads that an operator uses to the real cores, unless the user has chosen them.
 *
 * <p>Too many are cut for the whole process. Too few are not raised for it, since even a tiny
 * operator then starts a parallel region, and spins in it while the caller needs a core.
 */
public final class ThreadCounts {
  private static final String COUNT = "OMP_NUM_THREADS";
  private static final String SPINS = "GOMP_SPINCOUNT";
  private static final String IMAGE_COUNT = "OPENCV_FOR_THREADS_NUM";

  // Guarded by the class.
  private static int wideCount;
  private static boolean chosen;

  private ThreadCounts() {}

  /** How many threads large work should have, or 0 if no more than other work. */
  public static synchronized int forLargeWork() {
    return wideCount;
  }

  /** Must come before the library is loaded. Only the first call counts. */
  public static synchronized void choose(Cores cores) {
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
        && Environment.get("MXNET_CPU_WORKER_NTHREADS", "1").equals("1")
        && !isSet("MXNET_ENGINE_TYPE")) {
      wideCount = cores.real();
      if (!isSet(SPINS) && !isSet("OMP_WAIT_POLICY")) {
        // With OpenMP's own milliseconds of spinning, a busy machine makes a model many times
        // slower.
        Environment.set(Map.of(SPINS, "3000"));
      }
    }
  }

  private static boolean isSet(String variable) {
    return !Environment.get(variable, "").isEmpty();
  }
}
