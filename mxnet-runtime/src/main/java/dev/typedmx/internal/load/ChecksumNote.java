package dev.typedmx.internal.load;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * A note beside an unpacked file, which shows whether it has changed. Its lines are a version, a
 * checksum of the content, and the file's status.
 *
 * <p>Every write moves a file's status change time, which no program can set back. So the content
 * is read only when the status differs, as it does once a cache has been copied.
 */
record ChecksumNote(Path file) {
  private static final String VERSION = "1";

  /** Whether the file is as it was noted. It tries to note a new status, for next time. */
  boolean isIntact() {
    try {
      List<String> lines = Files.readAllLines(path());
      if (lines.size() != 3 || !lines.get(0).equals(VERSION)) {
        return false;
      }
      String status = status();
      if (lines.get(2).equals(status) && isNewerThanFile()) {
        return true;
      }
      if (!lines.get(1).equals(checksum())) {
        return false;
      }
      renew(lines.get(1), status);
      return true;
    } catch (IOException missingOrGarbled) {
      return false;
    }
  }

  /** Notes the file as it is now. */
  void write() throws IOException {
    String status = status();
    write(checksum(), status);
  }

  private void renew(String checksum, String status) {
    try {
      write(checksum, status);
    } catch (IOException readOnly) {
      // Then every start reads the content.
    }
  }

  // Within one tick of the file system's clock, a write could go unseen.
  private boolean isNewerThanFile() throws IOException {
    FileTime changed = (FileTime) Files.getAttribute(file, "unix:ctime");
    return Files.getLastModifiedTime(path()).compareTo(changed) > 0;
  }

  private String status() throws IOException {
    Map<String, Object> status = Files.readAttributes(file, "unix:size,ino,ctime");
    return status.get("size") + " " + status.get("ino") + " " + status.get("ctime");
  }

  private String checksum() throws IOException {
    CRC32C sum = new CRC32C();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = new FileInputStream(file.toFile())) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        sum.update(buffer, 0, count);
      }
    }
    return Long.toHexString(sum.getValue());
  }

  private void write(String checksum, String status) throws IOException {
    Path part = Files.createTempFile(file.getParent(), "seal", ".part");
    try {
      Files.write(part, List.of(VERSION, checksum, status));
      Files.setPosixFilePermissions(part, CacheFolder.FILE_MODE.value());
      Files.move(part, path(), ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  Path path() {
    return file.resolveSibling(file.getFileName() + ".seal");
  }
}
