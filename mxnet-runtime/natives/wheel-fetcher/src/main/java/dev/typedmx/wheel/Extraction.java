package dev.typedmx.wheel;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A wheel's libraries in a folder, with the index that {@code NativeBundle} describes. */
record Extraction(Wheel wheel, Path folder) {
  /** Whether the folder is complete. It must then stay untouched, or the jar is made again. */
  boolean isCurrent() throws IOException {
    List<String> lines = Files.exists(index()) ? Files.readAllLines(index()) : List.of();
    if (lines.size() < 2 || !lines.get(0).equals(heading())) {
      return false;
    }
    for (String line : lines.subList(1, lines.size())) {
      String[] fields = line.split(" ", 3);
      if (fields.length < 3
          || !fields[1].equals(Long.toString(folder.resolve(fields[2]).toFile().length()))) {
        return false;
      }
    }
    return true;
  }

  void extract(Path wheelFile) throws IOException {
    Files.createDirectories(folder);
    Files.deleteIfExists(index());
    List<String> lines = new ArrayList<>(List.of(heading()));
    try (ZipFile zip = new ZipFile(wheelFile.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Matcher library = wheel.libraries().matcher(entry.getName());
        if (library.matches()) {
          String name = library.group(1) + library.group(2);
          Path file = folder.resolve(name);
          try (InputStream in = zip.getInputStream(entry)) {
            Files.copy(in, file, REPLACE_EXISTING);
          }
          lines.add(Sha256.of(file) + " " + Files.size(file) + " " + name);
        }
      }
    }
    // The index comes last and whole, so an interrupted build leaves nothing that looks current.
    Path draft = Files.writeString(folder.resolve("index.part"), String.join("\n", lines) + "\n");
    Files.move(draft, index(), ATOMIC_MOVE);
  }

  private Path index() {
    return folder.resolve("index.txt");
  }

  private String heading() {
    return "# " + wheel.fileName() + " " + wheel.sha256();
  }
}
