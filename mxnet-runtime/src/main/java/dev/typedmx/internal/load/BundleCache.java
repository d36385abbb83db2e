package dev.typedmx.internal.load;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.typedmx.spi.NativeBundle;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * The folder that bundles are unpacked to. A bundle's place depends only on its content, so that
 * all class loaders open the same file: a second copy in one process aborts it.
 */
record BundleCache(Path root) {
  static BundleCache configured() {
    return new BundleCache(Loader.pathProperty("mxnet.cache").orElseGet(BundleCache::userFolder));
  }

  private static Path userFolder() {
    Path folder = Path.of(Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), ""));
    if (!folder.isAbsolute()) {
      folder = Path.of(System.getProperty("user.home"), ".cache");
    }
    // For a user with no account entry, as in many containers, Java says that home is "?".
    if (!folder.isAbsolute()) {
      throw new UnsatisfiedLinkError(
          "this user has no home folder to unpack it in. Name a folder with -Dmxnet.cache=DIR.");
    }
    return folder.resolve("typedmx");
  }

  /** Returns the bundle's libmxnet, first writing any of its files that is absent or cut. */
  Path unpack(NativeBundle bundle) {
    try {
      List<BundledFile> files = BundledFile.listedBy(bundle);
      Path folder =
          root.resolve(
              String.join(
                  "-", "mxnet", bundle.line(), bundle.platform(), BundledFile.fingerprint(files)));
      if (!files.stream().allMatch(file -> isWhole(file, folder))) {
        complete(Files.createDirectories(folder).toRealPath(), files);
      }
      return folder.resolve(Loader.FILE_NAME);
    } catch (IOException e) {
      throw new UnsatisfiedLinkError(
          "unpacking it to %s failed (%s). Name a writable folder with room for it in -Dmxnet.cache=DIR."
              .formatted(root, e));
    }
  }

  private static boolean isWhole(BundledFile file, Path folder) {
    return folder.resolve(file.name()).toFile().length() == file.size();
  }

  private static void complete(Path folder, List<BundledFile> files) throws IOException {
    // A file lock keeps out other processes only. Class loaders share interned strings.
    synchronized (folder.toString().intern()) {
      try (FileChannel lock = FileChannel.open(folder.resolve(".lock"), CREATE, WRITE)) {
        lock.lock();
        for (BundledFile file : files) {
          if (!isWhole(file, folder)) {
            write(file, folder);
          }
        }
      }
    }
  }

  // A rename shows readers all or nothing, and spares a process that has the old file mapped.
  private static void write(BundledFile file, Path folder) throws IOException {
    Path part = folder.resolve(file.name() + ".part");
    try {
      try (FileChannel out = FileChannel.open(part, CREATE, TRUNCATE_EXISTING, WRITE)) {
        file.copyTo(Channels.newOutputStream(out));
        if (file.name().equals(Loader.FILE_NAME)) {
          // strsignal also takes a signal's number first, and changes nothing. Unlike SignalFilter,
          // this works in sandboxes and emulators that lack seccomp.
          ElfFile.read(part).redirectImport("signal", "strsignal", out);
        }
        out.force(true);
      }
      Files.move(part, folder.resolve(file.name()), ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }
}
