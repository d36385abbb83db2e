package dev.typedmx.wheel;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The folder that keeps wheels between builds. Builds share it without a lock: each downloads
 * apart, and only a checked wheel is renamed into place.
 */
record WheelStore(Path folder, Pip pip) {
  /** Returns a file that has the wheel's pinned hash, downloading it if need be. */
  Path get(Wheel wheel) throws IOException, InterruptedException {
    Path kept = folder.resolve(wheel.fileName());
    try {
      if (!Files.isRegularFile(kept) || !Sha256.of(kept).equals(wheel.sha256())) {
        download(wheel, kept);
      }
      return kept;
    } catch (FileSystemException e) {
      throw new IOException(
          "Cannot keep wheels in %s (%s). Choose another folder with -Dmxnet.wheels=DIR."
              .formatted(folder, e));
    } catch (IOException e) {
      // No cause: Maven would print its message a second time.
      throw new IOException(e.getMessage() + " Or copy the wheel to " + kept + " yourself.");
    }
  }

  private void download(Wheel wheel, Path kept) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory(Files.createDirectories(folder), "download");
    try {
      Path file = pip.download(wheel, scratch);
      String actual = Sha256.of(file);
      if (!actual.equals(wheel.sha256())) {
        throw new IOException(
            ("The %s that pip fetched has SHA-256 %s, but the pinned one has %s, so it was discarded."
                    + " Check pip's index (pip config list), empty its cache (pip cache purge) and"
                    + " build again.")
                .formatted(wheel.fileName(), actual, wheel.sha256()));
      }
      Files.move(file, kept, ATOMIC_MOVE);
    } finally {
      try (Stream<Path> files = Files.walk(scratch)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
