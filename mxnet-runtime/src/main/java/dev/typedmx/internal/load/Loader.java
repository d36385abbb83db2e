package dev.typedmx.internal.load;

import com.sun.jna.FunctionMapper;
import com.sun.jna.NativeLibrary;
import dev.typedmx.spi.NativeBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Chooses the library file, checks it and opens it. */
public final class Loader {
  static final String FILE_NAME = "libmxnet.so";

  private Loader() {}

  /** The library that {@code -Dmxnet.library} names, or else the first of these lines' bundles. */
  public static Path find(List<String> lines) {
    if (!Host.os().equals("linux")) {
      throw new UnsatisfiedLinkError(
          "this is %s, and only Linux is supported. Use a Linux container or virtual machine."
              .formatted(Host.platform()));
    }
    return pathProperty("mxnet.library")
        .map(Loader::chosenFile)
        .orElseGet(
            () -> {
              // First, since choosing the cache needs JNA, which may not load on this platform.
              NativeBundle bundle = bundle(lines);
              return BundleCache.configured().unpack(bundle);
            });
  }

  /** Opens the libvips that {@code -Dmxnet.vips} names, or else the bundled one. */
  public static Path openVips() {
    Path file = pathProperty("mxnet.vips").orElseGet(Loader::bundledVips);
    DynamicLinker.pinVips(file);
    return file;
  }

  /** Checks a library and opens it. It is never unloaded. */
  public static NativeLibrary open(Path file, FunctionMapper names) {
    ElfFile elf;
    try {
      elf = ElfFile.read(file);
    } catch (IOException e) {
      throw new UnsatisfiedLinkError(
          "%s. Replace the file with a whole %s for %s."
              .formatted(e.getMessage(), FILE_NAME, Host.platform()));
    }

    DynamicLinker.refuseSecondCopy(file);
    if (elf.mayImport("signal")) {
      SignalFilter.around(file, () -> DynamicLinker.pin(file));
    } else {
      DynamicLinker.pin(file);
    }
    Teardown.expectOf(elf);
    return DynamicLinker.library(file, names);
  }

  /** A system property as an absolute path. Blank means unset, as build tools pass it. */
  static Optional<Path> pathProperty(String name) {
    String value = System.getProperty(name, "");
    return value.isBlank() ? Optional.empty() : Optional.of(Path.of(value).toAbsolutePath());
  }

  private static Path chosenFile(Path path) {
    Path file = Files.isDirectory(path) ? path.resolve(FILE_NAME) : path;
    if (!Files.isRegularFile(file)) {
      throw new UnsatisfiedLinkError(
          "there is no file %s. Correct -Dmxnet.library, or unset it to use the bundled library."
              .formatted(file));
    }
    return file;
  }

  private static Path bundledVips() {
    for (VipsBundle bundle :
        ServiceLoader.load(VipsBundle.class, VipsBundle.class.getClassLoader())) {
      if (bundle.platform().equals(Host.platform())) {
        return BundleCache.configured().unpack(bundle).resolveSibling("libvips.so");
      }
    }
    throw new UnsatisfiedLinkError(
        ("the class path and module path have no libvips. Add the dependency"
                + " dev.typedmx:mxnet-native-vips-%s (a shaded jar must keep its"
                + " META-INF/services), or set -Dmxnet.vips=FILE to a build of your own.")
            .formatted(Host.platform()));
  }

  private static NativeBundle bundle(List<String> lines) {
    List<NativeBundle> bundles = new ArrayList<>();
    ServiceLoader.load(NativeBundle.class, NativeBundle.class.getClassLoader())
        .forEach(bundles::add);
    for (String line : lines) {
      for (NativeBundle bundle : bundles) {
        if (bundle.line().equals(line) && bundle.platform().equals(Host.platform())) {
          return bundle;
        }
      }
    }
    List<String> others =
        bundles.stream().map(b -> "MXNet " + b.line() + " for " + b.platform()).toList();
    throw new UnsatisfiedLinkError(
        ("the class path and module path have no MXNet %1$s for %2$s%3$s. Add the dependency"
                + " dev.typedmx:mxnet-native-%1$s-%2$s if there is one for this platform (a shaded"
                + " jar must keep its META-INF/services), or set -Dmxnet.library=PATH to a build"
                + " of your own.")
            .formatted(
                lines.get(0),
                Host.platform(),
                others.isEmpty() ? "" : ", only " + String.join(" and ", others)));
  }
}
