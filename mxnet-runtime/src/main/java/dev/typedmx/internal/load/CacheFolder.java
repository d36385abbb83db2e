package dev.typedmx.internal.load;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The rules for a place whose code gets executed: it must allow that, and be ours alone.
 *
 * <p>Every folder and link on the way must belong to this user or to root, and be closed to others'
 * writes. An ancestor may be sticky, as {@code /tmp} is, and the owner's own group or root's may
 * write. Access control lists are judged by their mask alone.
 */
final class CacheFolder {
  static final FileAttribute<Set<PosixFilePermission>> FILE_MODE = mode("rw-r--r--");
  static final FileAttribute<Set<PosixFilePermission>> FOLDER_MODE = mode("rwxr-xr-x");

  private static final int OTHERS_WRITE = 0b10;
  private static final int GROUP_WRITE = 0b10_000;
  private static final int STICKY = 1 << 9;
  private static final int ROOT = 0;
  private static final long STATVFS_BYTES = 256;
  private static final long STATVFS_FLAGS = 72;
  private static final long NOEXEC = 8;

  private CacheFolder() {}

  /** A place that breaks a rule. The message is a clause that says which. */
  static final class UnfitException extends IOException {
    private static final long serialVersionUID = 1;

    UnfitException(String reason) {
      super(reason);
    }
  }

  static int user() {
    return NativeLibrary.getProcess().getFunction("geteuid").invokeInt(new Object[0]);
  }

  /** Makes the folder unless it exists, and returns its real path. */
  static Path prepare(Path folder) throws IOException {
    Path existing = folder;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    checkExecutable(existing);
    for (Path step = existing; step != null; step = step.getParent()) {
      if (Files.isSymbolicLink(step)) {
        checkOwner(step);
      }
    }
    if (!existing.equals(folder)) {
      checkAncestors(existing.toRealPath());
      Files.createDirectories(folder, FOLDER_MODE);
    }
    Path real = folder.toRealPath();
    checkAncestors(real);
    checkPrivate(real);
    return real;
  }

  /** Refuses a file or folder that another user could change. */
  static void checkPrivate(Path path) throws IOException {
    check(path, false);
  }

  // Whoever can write to an ancestor can put another folder in the place of ours.
  private static void checkAncestors(Path real) throws IOException {
    for (Path folder = real; folder != null; folder = folder.getParent()) {
      check(folder, true);
    }
  }

  private static void check(Path path, boolean stickySuffices) throws IOException {
    checkOwner(path);
    Map<String, Object> status = Files.readAttributes(path, "unix:gid,mode", NOFOLLOW_LINKS);
    int mode = number(status, "mode");
    boolean open =
        (mode & OTHERS_WRITE) != 0
            || ((mode & GROUP_WRITE) != 0 && number(status, "gid") != ROOT && !hasOwnGroup(path));
    if (open && !(stickySuffices && (mode & STICKY) != 0)) {
      throw new UnfitException(
          "other users can write to %s, and could replace the library (chmod go-w mends that)"
              .formatted(path));
    }
  }

  private static void checkOwner(Path path) throws IOException {
    int owner = (Integer) Files.getAttribute(path, "unix:uid", NOFOLLOW_LINKS);
    // In a user namespace, what belongs to root shows as someone else's.
    if (owner != ROOT
        && owner != user()
        && !Files.getAttribute(Path.of("/"), "unix:uid").equals(owner)) {
      throw new UnfitException(
          "%s belongs to another user (%s), who could replace the library"
              .formatted(path, Files.getOwner(path, NOFOLLOW_LINKS).getName()));
    }
  }

  // Many systems give each user a group of the same name, and let it write by default.
  private static boolean hasOwnGroup(Path path) throws IOException {
    PosixFileAttributes status = Files.readAttributes(path, PosixFileAttributes.class);
    return status.group().getName().equals(status.owner().getName());
  }

  static void checkExecutable(Path path) throws UnfitException {
    try (Memory status = new Memory(STATVFS_BYTES)) {
      Object[] arguments = {path.toString(), status};
      if (NativeLibrary.getProcess().getFunction("statvfs").invokeInt(arguments) == 0
          && (status.getLong(STATVFS_FLAGS) & NOEXEC) != 0) {
        throw new UnfitException(path + " is on a file system that is mounted noexec");
      }
    }
  }

  private static int number(Map<String, Object> status, String name) {
    return (Integer) Objects.requireNonNull(status.get(name));
  }

  static FileAttribute<Set<PosixFilePermission>> mode(String letters) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(letters));
  }
}
