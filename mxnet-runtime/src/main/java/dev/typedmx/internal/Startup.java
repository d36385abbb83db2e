package dev.typedmx.internal;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;

/**
 * The first calls into a library that was just opened. They go by name, because a raw layer class
 * cannot be initialized until the load is over.
 */
final class Startup {
  /** The release line whose signatures the raw layer has. */
  static final String LINE = "2.0";

  private static final int MAJOR_VERSION = 2;
  private static final int NUMPY_SHAPES_ON_ALL_THREADS = 2;
  private static final int CPU = 1;
  private static final int FLOAT32 = 0;
  private static final int GOODBIT = 0;
  private static final int FAILBIT = 4;

  private final NativeLibrary library;
  private final String path;

  Startup(NativeLibrary library) {
    this.library = library;
    this.path = String.valueOf(library.getFile());
  }

  /** Gives the library's version, or refuses it. */
  String version() {
    IntByReference version = new IntByReference();
    call("MXGetVersion", version);
    return checkVersion(path, version.getValue());
  }

  /** Makes the library ready for use. */
  void run() {
    // Some operators work only after this has run.
    call("MXListAllOpNames", new IntByReference(), new PointerByReference());
    call("MXSetIsNumpyShape", NUMPY_SHAPES_ON_ALL_THREADS, new IntByReference());
    allocateSilently();
    ExitWait.install(function("MXNDArrayWaitAll"));
  }

  /** Gives the version in its dotted form, if this runtime binds it. */
  static String checkVersion(String path, int version) {
    String dotted = version / 10000 + "." + version / 100 % 100 + "." + version % 100;
    if (version / 10000 != MAJOR_VERSION) {
      throw new UnsatisfiedLinkError(
          ("%s is MXNet %s, but this runtime binds MXNet %s. Point -Dmxnet.library at a %s.x"
                  + " build, or unset it to use the bundled one.")
              .formatted(path, dotted, LINE, MAJOR_VERSION));
    }
    return dotted;
  }

  // The first allocation logs its choice of storage manager, and no setting turns that off.
  private void allocateSilently() {
    PointerByReference array = new PointerByReference();
    setCerrState(FAILBIT);
    try {
      call("MXNDArrayCreate64", new long[] {1}, 1, CPU, 0, 0, FLOAT32, array);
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
      throw Errors.parse(function("MXGetLastError").invokeString(new Object[0], false));
    }
  }

  private Function function(String name) {
    try {
      return library.getFunction(name);
    } catch (UnsatisfiedLinkError e) {
      throw new UnsatisfiedLinkError(
          "%s has no function %s. Point -Dmxnet.library at a libmxnet.so of MXNet %s."
              .formatted(path, name, LINE));
    }
  }
}
