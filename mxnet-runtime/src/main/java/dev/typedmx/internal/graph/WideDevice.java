package dev.typedmx.internal.graph;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.Device;
import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.load.ThreadCounts;
import dev.typedmx.internal.value.Codes;
import java.lang.ref.Reference;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A device for large work, whose engine thread has all the cores. */
final class WideDevice {
  /** The library gives each numbered CPU device its own engine thread. */
  static final Device DEVICE = new Device(Device.Type.CPU, 255);

  private static volatile @Nullable Boolean widened;

  private WideDevice() {}

  /** Tells whether it has more threads than other devices. */
  static boolean isWide() {
    Boolean known = widened;
    return known != null ? known : OsThread.call(WideDevice::widen);
  }

  private static synchronized boolean widen() {
    if (widened == null) {
      widened = ThreadCounts.forLargeWork() > 0 && setThreads(ThreadCounts.forLargeWork());
    }
    return widened;
  }

  private static boolean setThreads(int count) {
    try {
      var setCount = Libmxnet.function("omp_set_num_threads");
      runOn(DEVICE, () -> setCount.invokeVoid(new Object[] {count}));
      return true;
    } catch (UnsatisfiedLinkError builtWithoutOpenMp) {
      return false;
    }
  }

  /** Runs work on a CPU device's engine thread, and waits for it. */
  static void runOn(Device device, Runnable work) {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    EngineApi.Task task =
        (running, argument) -> {
          try {
            work.run();
          } finally {
            done.complete(true);
          }
        };
    int[] context = {Codes.CPU, device.id()};
    try {
      check(EngineApi.MXEnginePushSync(task, 0, 0, context, 0, 0, 0, 0, 0, 0, 0));
      done.join();
    } finally {
      Reference.reachabilityFence(task);
    }
  }
}
