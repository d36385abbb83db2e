package dev.typedmx.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Programs that each need a JVM in which libmxnet is not yet loaded. A failure exits with 1. */
enum LoadScenario {
  NULL_CHECKS {
    @Override
    void run() throws Exception {
      List<Long> before = handlers();
      CountDownLatch hot = new CountDownLatch(1);
      Thread checker =
          new Thread(
              () -> {
                while (true) {
                  catchNulls(1000);
                  // Compiled code learns to test for null, so the handlers are watched as well.
                  if (!handlers().equals(before)) {
                    Runtime.getRuntime().halt(3);
                  }
                  hot.countDown();
                }
              });
      checker.setDaemon(true);
      checker.start();
      hot.await();

      Libmxnet.load();

      assertThat(catchNulls(1_000_000)).isEqualTo(1_000_000);
      assertThat(handlers()).isEqualTo(before);
    }
  },

  FIRST_USE {
    @Override
    void run() throws Exception {
      String inherited = restrictions(Path.of("/proc/thread-self"));
      Thread.currentThread().interrupt();
      assertThat(Libmxnet.version()).startsWith("2.");
      assertThat(Thread.interrupted()).isTrue();

      int[] mode = new int[1];
      Errors.check(Raw.MXIsNumpyShape(mode));
      assertThat(mode[0]).isEqualTo(2);

      queueWork();
      Errors.check(Raw.MXNDArrayWaitAll());
      try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
        for (Path thread : threads.toList()) {
          assertThat(restrictions(thread)).isAnyOf(inherited, ENDED);
        }
      }

      // Out as an argument, and back in a returned String.
      String name = "größe数";
      assertThat(
              assertThrows(
                  MXNetException.class,
                  () -> Errors.checkNnvm(Raw.NNGetOpHandle(name, new long[1]))))
          .hasMessageThat()
          .contains(name);
      assertThrows(IllegalStateException.class, () -> Libmxnet.configure(Map.of()));
    }
  },

  EXIT_WITH_QUEUED_WORK {
    @Override
    void run() throws Exception {
      Libmxnet.load();
      List<Thread> threads =
          Stream.generate(() -> new Thread(LoadScenario::queueWork)).limit(4).toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
      System.exit(0);
    }
  },

  LOAD_DURING_SHUTDOWN {
    @Override
    void run() {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> System.out.print(Libmxnet.version().charAt(0))));
    }
  },

  TWO_CLASS_LOADERS {
    @Override
    void run() throws Exception {
      List<URL> urls = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      try (var other =
          new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
        assertThat(other.loadClass(Libmxnet.class.getName()).getMethod("version").invoke(null))
            .isEqualTo(Libmxnet.version());
      }
    }
  },

  UNKNOWN_POOL_TYPE {
    @Override
    void run() throws Exception {
      Libmxnet.configure(Map.of("MXNET_CPU_MEM_POOL_TYPE", "Puddle"));
      PRINT_FAILURE.run();
    }
  },

  PRINT_FAILURE {
    @Override
    void run() {
      String first = assertThrows(UnsatisfiedLinkError.class, Libmxnet::load).getMessage();
      assertWithMessage("a later attempt")
          .that(assertThrows(UnsatisfiedLinkError.class, Libmxnet::version).getMessage())
          .isEqualTo(first);
      System.out.print(first);
    }
  };

  private static final String ENDED = "ended";
  private static volatile int[] absent;

  abstract void run() throws Exception;

  public static void main(String[] args) throws Exception {
    valueOf(args[0]).run();
  }

  private static int catchNulls(int times) {
    int caught = 0;
    for (int i = 0; i < times; i++) {
      try {
        absent[0] = i;
      } catch (NullPointerException e) {
        caught++;
      }
    }
    return caught;
  }

  /** The addresses of the handlers of SIGBUS, SIGFPE and SIGSEGV. */
  private static List<Long> handlers() {
    List<Long> handlers = new ArrayList<>();
    try (Memory action = new Memory(256)) {
      for (int signal : new int[] {7, 8, 11}) {
        Object[] arguments = {signal, null, action};
        assertThat(NativeLibrary.getProcess().getFunction("sigaction").invokeInt(arguments))
            .isEqualTo(0);
        handlers.add(action.getLong(0));
      }
    }
    return handlers;
  }

  private static String restrictions(Path thread) {
    try {
      return Files.readAllLines(thread.resolve("status")).stream()
          .filter(line -> line.startsWith("Seccomp") || line.startsWith("NoNewPrivs"))
          .toList()
          .toString();
    } catch (IOException e) {
      return ENDED;
    }
  }

  /** Queues some matrix products and waits for none. */
  private static void queueWork() {
    long[] dot = new long[1];
    long[] matrix = new long[1];
    Errors.checkNnvm(Raw.NNGetOpHandle("dot", dot));
    Errors.check(Raw.MXNDArrayCreate64(new long[] {200, 200}, 2, 1, 0, 0, 0, matrix));
    long[] inputs = {matrix[0], matrix[0]};
    for (int i = 0; i < 20; i++) {
      Errors.check(
          Raw.MXImperativeInvoke(
              dot[0], 2, inputs, new int[1], new long[1], 0, null, null, new long[1]));
    }
  }

  private static final class Raw {
    static {
      Libmxnet.bind(Raw.class);
    }

    static native int MXIsNumpyShape(int[] mode);

    static native int MXNDArrayWaitAll();

    static native int NNGetOpHandle(String name, long[] out);

    static native int MXNDArrayCreate64(
        long[] shape, int ndim, int devType, int devId, int delay, int dtype, long[] out);

    static native int MXImperativeInvoke(
        long op,
        int nIn,
        long[] in,
        int[] nOut,
        long[] out,
        int nParams,
        Pointer keys,
        Pointer values,
        long[] stypes);
  }
}
