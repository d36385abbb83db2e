package dev.typedmx.internal.load;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A user's shared library that adds operators, functions or object types. It is never unloaded. */
public final class Extension {
  private static final int LAZY = 0x1;
  private static final int NOW = 0x2;
  private static final int NO_LOAD = 0x4;
  private static final int GLOBAL = 0x100;

  // The starts of C++ names, as far as ElfFile reads them.
  private static final String FUNCTION_REGISTRY = "_ZN4dmlc8RegistryIN5mxnet18NDArr";
  private static final String ADD_PACKED = "_ZN5mxnet7runtime8Registry8Regis";
  private static final String FIND_PACKED = "_ZN5mxnet7runtime8Registry3GetER";
  private static final String ADD_TYPE = "_ZN5mxnet7runtime6Object26GetOrA";
  private static final String NEW_ABI_STRING = "_ZNSt7__cxx1112basic_stringIcSt1";
  private static final String OLD_ABI_FUNCTION = "_ZN4nnvm2Op3GetERKSs";

  private final Pointer handle;
  private final boolean hasOperators;

  private Extension(Pointer handle, boolean hasOperators) {
    this.handle = handle;
    this.hasOperators = hasOperators;
  }

  /**
   * Checks a file and opens it, which registers its functions but not its operators. Call this on a
   * platform thread, once libmxnet is loaded. The path is absolute.
   */
  public static Extension open(Path file, Supplier<List<String>> packedNames) throws IOException {
    ElfFile elf = ElfFile.read(file);
    if (elf.exports("MXLoadLib")) {
      throw new IOException(
          file + " is libmxnet itself. Choose that with -Dmxnet.library, before first use.");
    }
    if (elf.mayImport(FUNCTION_REGISTRY)) {
      checkAbi(file, elf);
      loadLuaJit();
    } else if (elf.mayImport(ADD_PACKED) || elf.mayImport(ADD_TYPE)) {
      checkAbi(file, elf);
    } else if (!elf.exports("_opVersion")) {
      throw new IOException(
          "%s is no MXNet operator library. Compile its source together with MXNet's lib_api.cc."
              .formatted(file));
    }
    // One that cannot look functions up has no other use for their names than to register them.
    if (elf.mayImport(ADD_PACKED)
        && !elf.mayImport(FIND_PACKED)
        && !elf.mayImport("MXNetFuncGetGlobal")) {
      checkMentionsNone(file, Set.copyOf(packedNames.get()));
    }
    // Bound lazily, a missing symbol would end the process at its first use.
    Pointer handle = DynamicLinker.dlopen(file.toString(), NOW);
    if (handle == null) {
      throw new IOException(
          ("The system cannot load %s (%s). Link it with all that it uses, and put those libraries"
                  + " on LD_LIBRARY_PATH.")
              .formatted(file, DynamicLinker.dlerror()));
    }
    return new Extension(handle, elf.exports("_opVersion"));
  }

  /** Makes LuaJIT's symbols visible to all libraries, as Torch's need, if it is installed. */
  public static void loadLuaJit() {
    for (String name : List.of("libluajit.so", "libluajit-5.1.so.2")) {
      if (DynamicLinker.dlopen(name, LAZY | GLOBAL) != null) {
        return;
      }
    }
  }

  /** Whether it was built with {@code lib_api.cc}. */
  public boolean hasOperators() {
    return hasOperators;
  }

  /** One of its functions, or null. */
  public @Nullable Function function(String name) {
    Pointer address = DynamicLinker.dlsym(handle, name);
    return address == null ? null : Function.getFunction(address);
  }

  // Such a library links, and then overwrites the registry while it is being opened.
  private static void checkAbi(Path file, ElfFile elf) throws IOException {
    Pointer libmxnet = DynamicLinker.dlopen(Loader.FILE_NAME, LAZY | NO_LOAD);
    if (elf.mayImport(NEW_ABI_STRING)
        && libmxnet != null
        && DynamicLinker.dlsym(libmxnet, OLD_ABI_FUNCTION) != null) {
      throw new IOException(
          "%s has another std::string than libmxnet. Compile it with -D_GLIBCXX_USE_CXX11_ABI=0."
              .formatted(file));
    }
  }

  // Registering a taken name throws while the library is being opened, which ends the process.
  private static void checkMentionsNone(Path file, Set<String> taken) throws IOException {
    int longest = taken.stream().mapToInt(String::length).max().orElse(0);
    StringBuilder text = new StringBuilder();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (next != 0) {
          if (text.length() <= longest) {
            text.append((char) next);
          }
        } else if (!text.isEmpty() && taken.contains(text.toString())) {
          throw new IOException(
              "%s would register the packed function %s, which exists already. Rename the function."
                  .formatted(file, text));
        } else {
          text.setLength(0);
        }
      }
    }
  }
}
