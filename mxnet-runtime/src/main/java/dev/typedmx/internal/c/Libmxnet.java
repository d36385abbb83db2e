package dev.typedmx.internal.c;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import dev.typedmx.internal.load.Cores;
import dev.typedmx.internal.load.Environment;
import dev.typedmx.internal.load.Loader;
import dev.typedmx.internal.load.OtherThread;
import dev.typedmx.internal.load.Processor;
import dev.typedmx.internal.load.ThreadCounts;
import dev.typedmx.internal.repair.Quarantine;
import dev.typedmx.internal.repair.Repairs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one libmxnet of this process. */
public final class Libmxnet {
  // Class loaders share string constants, and must not load at once either.
  private static final Object LOCK = "dev.typedmx: loading libmxnet";

  private static volatile @Nullable Loaded loaded;
  // Never retried: a refused library stays mapped, and a second one beside it aborts the process.
  private static @Nullable Throwable failure;

  private Libmxnet() {}

  /**
   * Loads the library unless it is loaded: the one that {@code -Dmxnet.library} names, or else the
   * bundled one. Call this before touching a class of C functions, whose failed initializer would
   * hide the reason from later callers. A failure is an {@link UnsatisfiedLinkError}, on this call
   * and every later one.
   */
  public static void load() {
    loaded();
  }

  /** The same, for an API that was generated from one line. It refuses any other. */
  public static void load(Line line) {
    Loaded known = loaded;
    Loaded result = known != null ? known : loadOnce(List.of(line));
    if (result.line != line) {
      String path = String.valueOf(result.library.getFile());
      throw explain(Startup.refusal(path, result.version, List.of(line)));
    }
  }

  /** The release line of the library, which this loads. */
  public static Line line() {
    return loaded().line;
  }

  /** Loads the library and tells its version. That is major, minor and patch, joined by dots. */
  public static String version() {
    return loaded().version;
  }

  /** Sets environment variables of this process, for the library to read when it loads. */
  public static void configure(Map<String, String> env) {
    synchronized (LOCK) {
      if (loaded != null) {
        throw new IllegalStateException(
            "libmxnet is already loaded and has read its settings. Configure it before first use.");
      }
      Environment.set(env);
    }
  }

  /** Binds a class's native methods to the library's functions. */
  static void bind(Class<?> raw) {
    Native.register(raw, loaded().library);
  }

  /** What keeps kernels' errors apart, if this build of the library could be given one. */
  public static @Nullable Quarantine quarantine() {
    return loaded().quarantine;
  }

  /** A function of the library or of one that it needs, for a call that is seldom made. */
  public static Function function(String name) {
    return loaded().library.getFunction(name);
  }

  private static Loaded loaded() {
    Loaded result = loaded;
    return result != null ? result : loadOnce(List.of(Line.values()));
  }

  @SuppressWarnings("StaticAssignmentOfThrowable") // Kept as a cause; each throw is a new error.
  private static Loaded loadOnce(List<Line> lines) {
    synchronized (LOCK) {
      if (loaded == null && failure == null) {
        try {
          // The caller may be interrupted, virtual or short of stack; none of that may fail a load.
          loaded = OtherThread.call("mxnet-load", () -> start(lines));
        } catch (RuntimeException | LinkageError e) {
          failure = e;
        }
      }
      if (failure != null) {
        throw explain(failure);
      }
      return Objects.requireNonNull(loaded);
    }
  }

  private static Loaded start(List<Line> lines) {
    Path file = Loader.find(lines.stream().map(Line::label).toList());
    ThreadCounts.choose(Cores.ofThisProcess());
    Processor.ofThisMachine().chooseBlasKernels();
    NativeLibrary library =
        Loader.open(file, (unused, method) -> line().exportedName(method.getName()));
    Startup startup = new Startup(library, lines);
    Line line = startup.line();
    Quarantine quarantine =
        Repairs.apply(library, Processor.ofThisMachine().hasAvx512()).orElse(null);
    startup.run(line, quarantine != null);
    return new Loaded(library, line, startup.version(), quarantine);
  }

  private static UnsatisfiedLinkError explain(Throwable failure) {
    Throwable reason = failure;
    if (failure instanceof ExceptionInInitializerError && failure.getCause() != null) {
      reason = failure.getCause();
    }
    String text = reason instanceof UnsatisfiedLinkError ? reason.getMessage() : reason.toString();
    if (reason instanceof IllegalCallerException) {
      text +=
          ". Start Java with --enable-native-access=ALL-UNNAMED, or on the module path with"
              + " --enable-native-access=com.sun.jna.";
    }
    UnsatisfiedLinkError error = new UnsatisfiedLinkError("Cannot load libmxnet: " + text);
    error.initCause(failure);
    return error;
  }

  private record Loaded(
      NativeLibrary library, Line line, String version, @Nullable Quarantine quarantine) {}
}
