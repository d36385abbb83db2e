package dev.typedmx.codegen.compiler;

import dev.typedmx.codegen.json.JsonFile;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Finds the files that an annotation names: in a given folder, then in the class output. */
public final class InputFiles {
  private final @Nullable Path folder;
  private final @Nullable Filer filer;

  public InputFiles(@Nullable Path folder, @Nullable Filer filer) {
    this.folder = folder;
    this.filer = filer;
  }

  /** The file's bytes; if it is nowhere, the {@code missing} problem is reported. */
  public Optional<byte[]> read(String file, Problem missing, Report report) {
    try (InputStream in = open(file)) {
      if (in != null) {
        // Reading takes twice a file's size, so one that is known to be too large is not read.
        return JsonFile.hasAllowedSize(file, in.available(), report)
            ? Optional.of(in.readNBytes(JsonFile.MAX_BYTES + 1))
            : Optional.empty();
      }
      String places = (folder == null ? "" : folder + " and ") + "the class output";
      report.add(file, missing, places, folder == null ? file : folder.resolve(file));
    } catch (IOException | InvalidPathException e) {
      report.add(file, Problem.UNREADABLE, e);
    }
    return Optional.empty();
  }

  private @Nullable InputStream open(String file) throws IOException {
    if (folder != null && Files.exists(folder.resolve(file))) {
      return Files.newInputStream(folder.resolve(file));
    }
    try {
      return filer == null
          ? null
          : filer.getResource(StandardLocation.CLASS_OUTPUT, "", file).openInputStream();
    } catch (IOException | IllegalArgumentException e) {
      // Each compiler has its own exception for a resource that is not there.
      return null;
    }
  }
}
