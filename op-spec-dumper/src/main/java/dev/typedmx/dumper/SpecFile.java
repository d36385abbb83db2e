package dev.typedmx.dumper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Reads a spec, and writes the output file so that readers never see half of it, nor builds a
 * needless change.
 */
final class SpecFile {
  private SpecFile() {}

  static byte[] json(Object value) {
    Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
    return (gson.toJson(value) + "\n").getBytes(UTF_8);
  }

  static Spec read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + " is not a file; give the path of a spec that this tool wrote");
    }
    try {
      Spec spec = new Gson().fromJson(Files.readString(file), Spec.class);
      if (spec == null
          || spec.format() != Spec.FORMAT
          || Stream.of(
                  spec.library(),
                  spec.operators(),
                  spec.datasets(),
                  spec.batchifyFunctions(),
                  spec.dataIterators(),
                  spec.legacyFunctions())
              .anyMatch(Objects::isNull)) {
        throw new JsonParseException("a part is missing, or has another format");
      }
      return spec;
    } catch (JsonParseException | CharacterCodingException e) {
      throw new IOException(
          file + " is not a spec of format " + Spec.FORMAT + "; dump it again", e);
    }
  }

  static void write(Path file, byte[] bytes) throws IOException {
    try {
      if (Files.isRegularFile(file)) {
        if (!Arrays.equals(Files.readAllBytes(file), bytes)) {
          replace(file.toRealPath(), bytes);
        }
      } else if (Files.isDirectory(file)) {
        throw new IOException("it is a folder; give --output the name of a file");
      } else if (Files.exists(file)) {
        // A pipe or a device must be written to, not replaced.
        Files.write(file, bytes);
      } else {
        replace(file.toAbsolutePath(), bytes);
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + reason(e), e);
    }
  }

  private static void replace(Path file, byte[] bytes) throws IOException {
    Path folder = file.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    // Not createTempFile, whose files only their owner may read.
    Path draft = folder.resolve("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(draft, bytes, CREATE_NEW);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static String reason(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof FileAlreadyExistsException inTheWay) {
      return inTheWay.getFile() + " is not a folder";
    }
    return String.valueOf(e.getMessage());
  }
}
