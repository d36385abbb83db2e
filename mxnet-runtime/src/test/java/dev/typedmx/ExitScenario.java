package dev.typedmx;

import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Ways for a JVM to end while the library is at work. */
enum ExitScenario {
  RETURN {
    @Override
    void run() throws Exception {
      startCallers(false);
    }
  },

  EXIT {
    @Override
    void run() throws Exception {
      startCallers(false);
      System.exit(0);
    }
  },

  RETURN_DURING_CALLS {
    @Override
    void run() throws Exception {
      startCallers(true);
    }
  },

  EXIT_DURING_CALLS {
    @Override
    void run() throws Exception {
      startCallers(true);
      System.exit(0);
    }
  },

  HALT_DURING_CALLS {
    @Override
    void run() throws Exception {
      startCallers(true);
      Runtime.getRuntime().halt(0);
    }
  },

  /** Queues work that prints late, and has C buffer some text, which only a flush brings out. */
  SLOW_WORK {
    @Override
    void run() {
      push(LATE);
      NativeLibrary.getProcess().getFunction("puts").invokeInt(new Object[] {"flushed"});
      System.exit(7);
    }
  },

  /** The engine's destructor would wait for this work, which never ends. */
  HALT_DURING_ENDLESS_WORK {
    @Override
    void run() throws InterruptedException {
      push(ENDLESS);
      STARTED.await();
      Runtime.getRuntime().halt(0);
    }
  };

  /** An engine operation. */
  public interface Work extends Callback {
    void invoke(Pointer context, Pointer argument);
  }

  private static final Work LATE =
      (context, argument) -> {
        LockSupport.parkNanos(700_000_000);
        System.out.println("finished");
      };

  private static final CountDownLatch STARTED = new CountDownLatch(1);
  private static final Work ENDLESS =
      (context, argument) -> {
        STARTED.countDown();
        new Semaphore(0).acquireUninterruptibly();
      };

  abstract void run() throws Exception;

  public static void main(String[] args) throws Exception {
    valueOf(args[0]).run();
  }

  private static void push(Work work) {
    new TestScope().floats(1);
    int[] cpu = {1, 0};
    NativeLibrary.getInstance("libmxnet.so", Map.of(Library.OPTION_OPEN_FLAGS, 1))
        .getFunction("MXEnginePushSync")
        .invokeInt(new Object[] {work, null, null, cpu, null, 0, null, 0, null, 0, null});
  }

  /** Returns once four threads have each queued work, with a failure among it. */
  private static void startCallers(boolean endless) throws InterruptedException {
    TestScope mx = new TestScope();
    NDArray matrix = mx.ones(150, 150);
    mx.failing(mx.floats(1));
    CountDownLatch queued = new CountDownLatch(4);
    for (int i = 0; i < 4; i++) {
      Thread caller =
          new Thread(
              () -> {
                // This takes it off the shared thread, so that all four are inside the library.
                mx.seed(1);
                for (int round = 0; endless || round <= 20; round++) {
                  try (NDArray product =
                      mx.invoke("dot", List.of(matrix, matrix), Map.of()).get(0)) {
                    if (round == 20) {
                      queued.countDown();
                    } else if (round > 20 && round % 4 == 0) {
                      product.buffer().getFloat(0);
                    }
                  }
                }
              });
      caller.setDaemon(true);
      caller.start();
    }
    queued.await();
  }
}
