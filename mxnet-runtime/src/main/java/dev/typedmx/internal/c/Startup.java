package dev.typedmx.internal.c;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import dev.typedmx.internal.load.Environment;
import dev.typedmx.internal.load.ExitWait;
import java.util.List;
import java.util.Map;

/**
 * The first calls into a library that was just opened. They go by name, because a class of C
 * functions cannot be initialized until the load is over.
 */
final class Startup {
  private static final int NUMPY_SHAPES_ON_ALL_THREADS = 2;

  private static final int CPU = 1;
  private static final int FLOAT32 = 0;
  private static final int GOODBIT = 0;
  private static final int FAILBIT = 4;

  private final NativeLibrary library;
  private final String path;
  private final List<Line> wanted;

  Startup(NativeLibrary library, List<Line> wanted) {
    this.wanted = wanted;
    this.library = library;
    this.path = String.valueOf(library.getFile());
  }

  /** Gives the library's line, or refuses it. */
  Line line() {
    int number = versionNumber();
    return wanted.stream()
        .filter(line -> line.includes(number))
        .findFirst()
        .orElseThrow(() -> refusal(path, version(), wanted));
  }

  /** Gives the library's version in its dotted form. */
  String version() {
    int number = versionNumber();
    return number / 10000 + "." + number / 100 % 100 + "." + number % 100;
  }

  /** Makes the library ready for use. */
  void run(Line line, boolean repaired) {
    line.settings(repaired)
        .forEach(
            (variable, value) ->
                Environment.set(Map.of(variable, Environment.get(variable, value))));
    // Some operators work only after this has run.
    call("MXListAllOpNames", new IntByReference(), new PointerByReference());
    call("MXSetIsNumpyShape", NUMPY_SHAPES_ON_ALL_THREADS, new IntByReference());
    allocateSilently(line);
    ExitWait.install(function("MXNDArrayWaitAll"));
  }

  /** The error for a library of none of the wanted lines. */
  static UnsatisfiedLinkError refusal(String path, String version, List<Line> wanted) {
    return new UnsatisfiedLinkError(
        ("%s is MXNet %s, but this %s is for MXNet %s. Point -Dmxnet.library at such a build, or"
                + " unset it to use the bundled one. The artifact mxnet-api is for 2.0, and"
                + " mxnet-api-1.9 for 1.9.1.")
            .formatted(path, version, wanted.size() == 1 ? "API" : "runtime", labels(wanted)));
  }

  private static String labels(List<Line> lines) {
    return String.join(" or ", lines.stream().map(Line::label).toList());
  }

  private int versionNumber() {
    IntByReference version = new IntByReference();
    call("MXGetVersion", version);
    return version.getValue();
  }

  // The first allocation logs its choice of storage manager, and no setting turns that off.
  private void allocateSilently(Line line) {
    PointerByReference array = new PointerByReference();
    setCerrState(FAILBIT);
    try {
      call(line.exportedName("MXNDArrayCreate64"), new long[] {1}, 1, CPU, 0, 0, FLOAT32, array);
    } finally {
      setCerrState(GOODBIT);
    }
    call("MXNDArrayFree", array.getValue());
  }

  /** Calls {@code std::cerr.clear(state)}; a failed stream drops what is written to it. */
  private void setCerrState(int state) {
    Function clear;
    Pointer cerr;
    try {
      clear = library.getFunction("_ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate");
      cerr = library.getGlobalVariableAddress("_ZSt4cerr");
    } catch (UnsatisfiedLinkError notLibstdcxx) {
      return; // One line of logging is no reason to refuse a build.
    }
    // The stream's basic_ios part follows its vtable pointer.
    clear.invokeVoid(new Object[] {cerr.share(Long.BYTES), state});
  }

  private void call(String name, Object... arguments) {
    if (function(name).invokeInt(arguments) != 0) {
      throw ErrorText.parse(function("MXGetLastError").invokeString(new Object[0], false));
    }
  }

  private Function function(String name) {
    try {
      return library.getFunction(name);
    } catch (UnsatisfiedLinkError e) {
      throw new UnsatisfiedLinkError(
          "%s has no function %s. Point -Dmxnet.library at a libmxnet.so of MXNet %s."
              .formatted(path, name, labels(wanted)));
    }
  }
}
