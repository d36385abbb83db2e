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
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where bundles are unpacked to. A bundle's place depends only on its content, so that all class
 * loaders open the same file: a second copy in one process aborts it.
 *
 * @param own the folders to try first, each of which must be safe from other users as it is
 * @param shared those to try then, each with a {@link PrivateFolder} inside it
 */
record BundleCache(List<Path> own, List<Path> shared) {
  // Part of a folder's name. It must change with what is done to the files as they are unpacked.
  private static final String LAYOUT = "v2";
  // A file lock keeps out other processes only. Class loaders share string constants.
  private static final Object IN_PROCESS = "dev.typedmx: unpacking";

  static BundleCache configured() {
    Optional<Path> chosen = Loader.pathProperty("mxnet.cache");
    if (chosen.isPresent()) {
      return new BundleCache(List.of(chosen.get()), List.of(chosen.get()));
    }
    Path user = Path.of(Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), ""));
    if (!user.isAbsolute()) {
      user = Path.of(System.getProperty("user.home"), ".cache");
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    // For a user with no account entry, as in many containers, Java says that home is "?".
    return user.isAbsolute()
        ? new BundleCache(List.of(user.resolve("typedmx")), List.of(temporary, user))
        : new BundleCache(List.of(), List.of(temporary));
  }

  /** Returns the bundle's libmxnet, first writing any of its files that is absent or changed. */
  Path unpack(NativeBundle bundle) {
    Set<String> failures = new LinkedHashSet<>();
    List<Path> roots = Stream.concat(own.stream(), shared.stream()).toList();
    for (int i = 0; i < roots.size(); i++) {
      try {
        return unpack(bundle, roots.get(i), i >= own.size());
      } catch (IOException e) {
        failures.add(
            "unpacking it to %s failed: %s"
                .formatted(
                    roots.get(i), e instanceof CacheFolder.UnfitException ? e.getMessage() : e));
      }
    }
    throw new UnsatisfiedLinkError(
        String.join("; and ", failures)
            + ". Name a folder with room for it, which this user can write to, in"
            + " -Dmxnet.cache=DIR.");
  }

  private static Path unpack(NativeBundle bundle, Path root, boolean isShared) throws IOException {
    List<BundledFile> files = BundledFile.listedBy(bundle);
    String name =
        String.join(
            "-", "mxnet", bundle.line(), bundle.platform(), LAYOUT, BundledFile.fingerprint(files));
    Path folder =
        isShared
            ? Files.createDirectories(
                PrivateFolder.inside(root).resolve(name), CacheFolder.FOLDER_MODE)
            : CacheFolder.prepare(root.resolve(name));
    CacheFolder.checkPrivate(folder);
    for (Path any : list(Objects.requireNonNull(folder.getParent()), "mxnet-*")) {
      removeParts(any);
    }
    for (BundledFile file : files) {
      if (!isWhole(file, folder)) {
        complete(file, folder);
      }
    }
    return folder.resolve(Loader.FILE_NAME);
  }

  /** Removes what an interrupted unpacking has left. One that is under way holds the lock. */
  private static void removeParts(Path folder) {
    List<Path> parts = list(folder, "*.part");
    if (parts.isEmpty()) {
      return;
    }
    synchronized (IN_PROCESS) {
      try (FileChannel lock = openLock(folder)) {
        if (lock.tryLock() != null) {
          for (Path part : parts) {
            Files.deleteIfExists(part);
          }
        }
      } catch (IOException | OverlappingFileLockException readOnlyOrBusy) {
        // They only take up room.
      }
    }
  }

  private static List<Path> list(Path folder, String glob) {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
      entries.forEach(found::add);
    } catch (IOException | DirectoryIteratorException unreadable) {
      // Then there is nothing in it that we could remove.
    }
    return found;
  }

  private static FileChannel openLock(Path folder) throws IOException {
    CacheFolder.checkPrivate(folder);
    return FileChannel.open(
        folder.resolve(".lock"), Set.of(CREATE, WRITE, NOFOLLOW_LINKS), CacheFolder.FILE_MODE);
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
    synchronized (IN_PROCESS) {
      try (FileChannel lock = openLock(folder)) {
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
