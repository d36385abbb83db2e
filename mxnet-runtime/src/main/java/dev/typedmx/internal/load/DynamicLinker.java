package dev.typedmx.internal.load;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The system's {@code dlopen}, with its errors turned into advice. */
final class DynamicLinker {
  // Lazy and local. Were it global, the libraries linked into libmxnet would displace the JDK's.
  private static final int FLAGS = 1;
  private static final int ONLY_IF_LOADED = FLAGS | 4;

  // glibc starts with the bare name of a library that it cannot find, in any language.
  private static final Pattern MISSING = Pattern.compile("^(([^/:\\s]+?)\\.so[.\\d]*): ");

  private record Packages(String debian, String rhel) {}

  private static final Map<String, Packages> PACKAGES =
      Map.of(
          "libgomp", new Packages("libgomp1", "libgomp"),
          "libquadmath", new Packages("libquadmath0", "libquadmath"),
          "libgfortran", new Packages("libgfortran5", "libgfortran"),
          "libopenblas", new Packages("libopenblas0", "openblas"),
          "libstdc++", new Packages("libstdc++6", "libstdc++"),
          "libgcc_s", new Packages("libgcc-s1", "libgcc"),
          "libz", new Packages("zlib1g", "zlib"));

  static {
    Native.register(DynamicLinker.class, NativeLibrary.getProcess());
  }

  private DynamicLinker() {}

  static native @Nullable Pointer dlopen(String file, int flags);

  static native @Nullable Pointer dlsym(Pointer library, String name);

  static native String dlerror();

  /**
   * Loads a file and runs its initializers. The handle is never closed, so the library outlives
   * JNA's handle and this class loader. JNA's own loading would go on to try other files.
   */
  static void pin(Path file) {
    if (dlopen(file.toString(), FLAGS) == null) {
      throw new UnsatisfiedLinkError(explain(file, dlerror()));
    }
  }

  static void pinVips(Path file) {
    if (dlopen(file.toString(), FLAGS) == null) {
      throw new UnsatisfiedLinkError(
          ("opening %s failed (%s). The bundled libvips needs glibc 2.28 or later; set"
                  + " -Dmxnet.vips=FILE to a build that suits this system.")
              .formatted(file, dlerror()));
    }
  }

  /** Fails if the process has a libmxnet from another file. Two of them abort it. */
  static void refuseSecondCopy(Path file) {
    // A bare name finds a loaded library by the name that it gives itself.
    Pointer first = dlopen(Loader.FILE_NAME, ONLY_IF_LOADED);
    if (first != null && !first.equals(dlopen(file.toString(), ONLY_IF_LOADED))) {
      // glibc's handle is a link_map, whose second field is the file's name.
      String loaded = first.getPointer(Long.BYTES).getString(0);
      throw new UnsatisfiedLinkError(
          ("this process has already loaded %s, and a second copy, %s, would abort it. Give every"
                  + " class loader the same version and settings, or share that copy with"
                  + " -Dmxnet.library=%1$s.")
              .formatted(loaded, file));
    }
  }

  /** JNA's view of a file that is pinned. */
  static NativeLibrary library(Path file, FunctionMapper names) {
    return NativeLibrary.getInstance(
        file.toString(),
        Map.of(
            Library.OPTION_OPEN_FLAGS,
            FLAGS,
            Library.OPTION_STRING_ENCODING,
            "UTF-8",
            Library.OPTION_FUNCTION_MAPPER,
            names));
  }

  private static String explain(Path file, String error) {
    String failure = "opening " + file + " failed (" + error + "). ";
    if (error.contains("failed to map segment")) {
      return failure
          + "If that file system is mounted noexec, choose another with -Dmxnet.cache=DIR or"
          + " -Dmxnet.library=PATH; otherwise memory is short.";
    }
    Matcher missing = MISSING.matcher(error);
    if (!missing.find()) {
      return failure + "Use a build that suits this system: Apache's needs glibc 2.17 or later.";
    }
    Packages packages = PACKAGES.get(missing.group(2));
    String searchPath = System.getenv("LD_LIBRARY_PATH");
    return failure
        + "It needs %s, which was not found through its run path (for Apache's build, %s),"
            .formatted(missing.group(1), file.getParent())
        + " LD_LIBRARY_PATH (%s) or the system's library folders. "
            .formatted(searchPath == null ? "unset" : searchPath)
        + (packages == null
            ? "Install it, or add its folder to LD_LIBRARY_PATH."
            : "Install the package %s on Debian and Ubuntu, or %s on RHEL and Fedora."
                .formatted(packages.debian, packages.rhel));
  }
}
