package dev.typedmx.internal.api.files;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** A file that is written beside its place, so that the one there survives a failure. */
public final class DraftFile implements Closeable {
  private final Path target;
  private final Path draft;
  private final OutputStream out;

  /** Starts a draft. */
  public DraftFile(Path file) throws IOException {
    if (Files.exists(file)) {
      InputFile.check(file);
      if (!Files.isWritable(file)) {
        throw new AccessDeniedException(file.toString(), null, "it is read-only");
      }
    }
    target = Files.exists(file) ? file.toRealPath() : file;
    draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
    try {
      out = new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW));
    } catch (NoSuchFileException e) {
      throw new IOException(file + ": its folder does not exist", e);
    } catch (AccessDeniedException e) {
      throw new IOException(file + ": its folder cannot be written", e);
    } catch (FileSystemException e) {
      throw new IOException(file + ": " + e.getReason(), e);
    }
    keepPermissions();
  }

  /** A file that was private stays so, also while it is being written. */
  private void keepPermissions() {
    try {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    } catch (IOException | UnsupportedOperationException nothingToKeep) {
      // There is no file yet, or its file system has no permissions.
    }
  }

  /** Where the content goes. */
  public OutputStream out() {
    return out;
  }

  /** Puts the file in its place, once {@link #out} is closed. */
  public void commit() throws IOException {
    // Else a power cut could leave the new name on blocks that were never written.
    try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      written.force(true);
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
  }

  /** Removes the draft, unless it was committed. */
  @Override
  public void close() throws IOException {
    try (out) {
      Files.deleteIfExists(draft);
    }
  }
}
