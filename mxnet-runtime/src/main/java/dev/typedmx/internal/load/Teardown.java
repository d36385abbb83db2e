package dev.typedmx.internal.load;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.channels.FileChannel;

/**
 * Keeps the library's destructors from running at exit.
 *
 * <p>The JVM stops a thread only when it next enters Java. So while {@code exit} destroys the
 * engine, the operator tables and OpenBLAS's buffers, daemon threads can still be inside a call,
 * and the engine's workers inside a kernel. No shutdown hook can prevent that, and the destructors
 * free nothing that the end of the process does not.
 */
final class Teardown {
  private static final String REGISTER = "__cxa_atexit";

  private static volatile boolean pending;

  private Teardown() {}

  /** Changes our own copy of the library so that it has none. */
  static void removeFrom(ElfFile library, FileChannel file) throws IOException {
    library.redirectImport(REGISTER, "getpid", file);
    library.dropFinalizers(file);
  }

  /** Notes a library that has been opened, and may have registered some. */
  static void expectOf(ElfFile library) {
    pending = library.mayImport(REGISTER);
  }

  /**
   * If the library has destructors, makes {@code exit} flush C's streams and end the process before
   * it reaches those registered so far. That also skips other libraries' older exit handlers.
   */
  static void forestall() {
    if (pending) {
      NativeLibrary process = NativeLibrary.getProcess();
      // Handlers run newest first. Those of on_exit are given the status.
      Function exit = process.getFunction("_exit");
      process.getFunction("on_exit").invokeInt(new Object[] {exit, null});
      Function flush = process.getFunction("fflush");
      process.getFunction(REGISTER).invokeInt(new Object[] {flush, null, null});
    }
  }
}
