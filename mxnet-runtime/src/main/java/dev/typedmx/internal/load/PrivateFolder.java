package dev.typedmx.internal.load;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A folder of this user's own, inside one that others may write to. They can take its name first,
 * or swap it for another at any time. So it is opened, then judged, and from then on reached only
 * through its descriptor, which stays open.
 */
final class PrivateFolder {
  private PrivateFolder() {}

  /** Finds or makes it, and gives a path to it that holds in this process alone. */
  static Path inside(Path shared) throws IOException {
    Files.createDirectories(shared, CacheFolder.FOLDER_MODE);
    CacheFolder.checkExecutable(shared);
    String name = "typedmx-" + CacheFolder.user();
    Set<Path> candidates = new TreeSet<>(Set.of(shared.resolve(name)));
    try (DirectoryStream<Path> earlier = Files.newDirectoryStream(shared, name + "-*")) {
      earlier.forEach(candidates::add);
    } catch (AccessDeniedException cannotBeListed) {
      // It may still be written to.
    }
    try {
      Files.createDirectory(shared.resolve(name), CacheFolder.mode("rwx------"));
    } catch (FileAlreadyExistsException oursOrNot) {
      // It is judged with the others.
    }
    for (Path candidate : candidates) {
      Optional<Path> opened = open(candidate);
      if (opened.isPresent()) {
        return opened.get();
      }
    }
    return open(Files.createTempDirectory(shared, name + "-"))
        .orElseThrow(
            () ->
                new CacheFolder.UnfitException(
                    "a new folder in %s is not this user's alone".formatted(shared)));
  }

  private static Optional<Path> open(Path folder) {
    NativeLibrary c = NativeLibrary.getProcess();
    Pointer stream = c.getFunction("opendir").invokePointer(new Object[] {folder.toString()});
    if (stream == null) {
      return Optional.empty();
    }
    Object[] arguments = {stream};
    Path opened = Path.of("/proc/self/fd/" + c.getFunction("dirfd").invokeInt(arguments), ".");
    if (isOurs(opened, folder)) {
      return Optional.of(opened);
    }
    c.getFunction("closedir").invokeInt(arguments);
    return Optional.empty();
  }

  private static boolean isOurs(Path opened, Path name) {
    try {
      CacheFolder.checkPrivate(opened);
      // The two differ if the name is a link.
      return Files.readAttributes(opened, "unix:dev,ino")
              .equals(Files.readAttributes(name, "unix:dev,ino", NOFOLLOW_LINKS))
          && Files.getAttribute(opened, "unix:uid").equals(CacheFolder.user());
    } catch (IOException unfitOrGone) {
      return false;
    }
  }
}
