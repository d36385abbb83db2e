package dev.typedmx.internal.c;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.TestScope;
import dev.typedmx.internal.load.TestBundle;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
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

  LOAD_DURING_SHUTDOWN {
    @Override
    void run() {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> System.out.print(Libmxnet.version().charAt(0))));
    }
  },

  CLASS_LOADERS_WITH_THEIR_OWN_JNA {
    @Override
    void run() throws Exception {
      useFromTwoClassLoaders(ClassLoader.getPlatformClassLoader());
    }
  },

  CLASS_LOADERS_THAT_SHARE_JNA {
    @Override
    void run() throws Exception {
      URL[] jna = {NativeLibrary.class.getProtectionDomain().getCodeSource().getLocation()};
      useFromTwoClassLoaders(new URLClassLoader(jna, ClassLoader.getPlatformClassLoader()));
    }
  },

  SECOND_COPY {
    @Override
    void run() throws Exception {
      task(ClassLoader.getPlatformClassLoader()).run();
      System.setProperty("mxnet.library", TestBundle.file("libmxnet.so").toString());
      PRINT_FAILURE.run();
    }
  },

  FIRST_RESULT {
    @Override
    void run() {
      new Computation().run();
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

  /** Meets a kernel's error, and gets a right answer beside it. */
  public static final class Computation implements Runnable {
    @Override
    public void run() {
      try (TestScope mx = new TestScope()) {
        NDArray two = mx.floats(2);
        NDArray failed = mx.failing(two);
        for (int i = 0; i < 5; i++) {
          assertThat(mx.invoke("sum", List.of(two), Map.of()).get(0).item()).isEqualTo(2);
        }
        assertThat(assertThrows(MXNetException.class, failed::item))
            .hasMessageThat()
            .startsWith("_npi_take(");
      }
    }
  }

  /** Both load at once. Then both are let go, as in a redeployment, and a third carries on. */
  private static void useFromTwoClassLoaders(ClassLoader parent) throws Exception {
    CompletableFuture<Void> other =
        CompletableFuture.runAsync(task(parent), work -> new Thread(work).start());
    task(parent).run();
    other.get();
    System.gc();
    task(parent).run();
  }

  private static Runnable task(ClassLoader parent) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), parent)
        .loadClass(Computation.class.getName())
        .asSubclass(Runnable.class)
        .getConstructor()
        .newInstance();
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
