package dev.typedmx.internal.load;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.typedmx.spi.NativeBundle;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where bundles are unpacked to. A bundle's place depends only on its content, so that all class
 * loaders open the same file: a second copy in one process aborts it.
 */
record BundleCache(List<Path> roots) {
  // Part of a folder's name. It must change with what is done to the files as they are unpacked.
  private static final String LAYOUT = "v2";

  static BundleCache configured() {
    Optional<Path> chosen = Loader.pathProperty("mxnet.cache");
    if (chosen.isPresent()) {
      return new BundleCache(List.of(chosen.get()));
    }
    Path user = Path.of(Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), ""));
    if (!user.isAbsolute()) {
      user = Path.of(System.getProperty("user.home"), ".cache");
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    // For a user with no account entry, as in many containers, Java says that home is "?".
    return new BundleCache(
        Stream.of(user.resolve("typedmx"), temporary.resolve("typedmx-" + CacheFolder.user()))
            .filter(Path::isAbsolute)
            .toList());
  }

  /** Returns the bundle's libmxnet, first writing any of its files that is absent or changed. */
  Path unpack(NativeBundle bundle) {
    List<String> failures = new ArrayList<>();
    for (Path root : roots) {
      try {
        return unpack(bundle, root);
      } catch (IOException e) {
        failures.add(
            "unpacking it to %s failed: %s"
                .formatted(root, e instanceof CacheFolder.UnfitException ? e.getMessage() : e));
      }
    }
    throw new UnsatisfiedLinkError(
        String.join("; and ", failures)
            + ". Name a folder with room for it, which only this user can write to, in"
            + " -Dmxnet.cache=DIR.");
  }

  private static Path unpack(NativeBundle bundle, Path root) throws IOException {
    List<BundledFile> files = BundledFile.listedBy(bundle);
    String name =
        String.join(
            "-", "mxnet", bundle.line(), bundle.platform(), LAYOUT, BundledFile.fingerprint(files));
    Path folder = CacheFolder.prepare(root.resolve(name));
    for (BundledFile file : files) {
      if (!isWhole(file, folder)) {
        complete(file, folder);
      }
    }
    return folder.resolve(Loader.FILE_NAME);
  }

  private static boolean isWhole(BundledFile file, Path folder) throws IOException {
    ChecksumNote note = new ChecksumNote(folder.resolve(file.name()));
    try {
      CacheFolder.checkPrivate(note.file());
      CacheFolder.checkPrivate(note.path());
    } catch (IOException absentOrOpenToOthers) {
      return false;
    }
    return Files.size(note.file()) == file.size() && note.isIntact();
  }

  private static void complete(BundledFile file, Path folder) throws IOException {
    // A file lock keeps out other processes only. Class loaders share interned strings.
    synchronized (folder.toString().intern()) {
      try (FileChannel lock =
          FileChannel.open(
              folder.resolve(".lock"),
              Set.of(CREATE, WRITE, NOFOLLOW_LINKS),
              CacheFolder.FILE_MODE)) {
        lock.lock();
        if (!isWhole(file, folder)) {
          write(file, folder);
        }
      }
    }
  }

  // A rename shows readers all or nothing, and spares a process that has the old file mapped.
  private static void write(BundledFile file, Path folder) throws IOException {
    Path part = folder.resolve(file.name() + ".part");
    Files.deleteIfExists(part);
    try {
      try (FileChannel out =
          FileChannel.open(part, Set.of(CREATE_NEW, WRITE), CacheFolder.FILE_MODE)) {
        file.copyTo(Channels.newOutputStream(out));
        if (file.name().equals(Loader.FILE_NAME)) {
          ElfFile library = ElfFile.read(part);
          // strsignal also takes a signal's number first, and changes nothing. Unlike SignalFilter,
          // this works in sandboxes and emulators that lack seccomp.
          library.redirectImport("signal", "strsignal", out);
          Teardown.removeFrom(library, out);
        }
        out.force(true);
      }
      new ChecksumNote(Files.move(part, folder.resolve(file.name()), ATOMIC_MOVE)).write();
    } finally {
      Files.deleteIfExists(part);
    }
  }
}
