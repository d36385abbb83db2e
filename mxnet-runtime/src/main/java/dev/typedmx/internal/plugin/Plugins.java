package dev.typedmx.internal.plugin;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.PluginMessages;
import dev.typedmx.internal.call.Engine;
import dev.typedmx.internal.load.Extension;
import dev.typedmx.internal.load.OtherThread;
import dev.typedmx.internal.load.Sha256;
import dev.typedmx.internal.packed.NativeFunction;
import dev.typedmx.internal.registry.Registry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds users' libraries to the process, without disturbing what is registered or running. */
public final class Plugins {
  // All are guarded by this class. A library is known by the digest of its bytes.
  private static final Set<String> LOADED = new HashSet<>();
  private static final Map<Path, String> OPENED = new HashMap<>();
  private static final Map<String, Path> SOURCES = new HashMap<>();

  private Plugins() {}

  /** Loads a library of operators, functions or object types, unless it or a copy is loaded. */
  public static synchronized void load(Path library) throws IOException {
    Path file = locate(requireNonNull(library, "library"));
    String digest = Sha256.of(file);
    if (LOADED.contains(digest)) {
      return;
    }
    // The system would hand back what it first opened under this name.
    if (!OPENED.getOrDefault(file, digest).equals(digest)) {
      throw new IOException(
          file + " has changed since this process opened it. Start the program again.");
    }
    Libmxnet.load();
    try {
      // The library moves its tables of operators as they grow, and locks none of them.
      Engine.alone(() -> OtherThread.call("mxnet-load", () -> add(file, digest)));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static boolean add(Path file, String digest) {
    try {
      Map<String, ByteBuffer> functions = LegacyFunction.states();
      Extension library = Extension.open(file, NativeFunction::names);
      OPENED.put(file, digest);
      LegacyFunction.checkUnchanged(functions, file);
      if (library.hasOperators()) {
        register(file, new OperatorLibrary(file, library));
      }
      return LOADED.add(digest);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void register(Path file, OperatorLibrary library) throws IOException {
    List<String> names = library.names();
    Set<String> taken = new HashSet<>(Registry.operatorNames());
    for (String name : names) {
      if (taken.contains(name)) {
        Path source = SOURCES.get(name);
        throw new IOException(
            "%s would replace the operator %s of %s, so none of it was loaded. Rename the operator."
                .formatted(file, name, source == null ? "MXNet" : source));
      }
      if (names.indexOf(name) != names.lastIndexOf(name)) {
        throw new IOException(file + " registers the operator " + name + " twice. Rename one.");
      }
    }
    library.register();
    names.forEach(name -> SOURCES.put(name, file));
    PluginMessages.follow(names);
  }

  private static Path locate(Path library) throws IOException {
    if (!library.getFileSystem().equals(FileSystems.getDefault())) {
      throw new IOException(
          "The system cannot load " + library.toUri() + ". Copy it to an ordinary file first.");
    }
    Path file = library.toAbsolutePath();
    if (!Files.exists(file)) {
      throw new NoSuchFileException(file.toString(), null, "there is no such library");
    }
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + " is not a file. Give the path of the .so file itself.");
    }
    return file.toRealPath();
  }
}
