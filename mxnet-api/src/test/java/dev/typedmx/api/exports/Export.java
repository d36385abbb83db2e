package dev.typedmx.api.exports;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A graph, its parameters, its inputs and Python's outputs, in four files of one stem.
 *
 * @param random whether only the outputs' shapes and dtypes can be compared
 */
record Export(Path stem, boolean random, String label) {
  /** Those in a folder that export.py wrote. */
  static List<Export> listedIn(Path folder) throws IOException {
    return Files.readAllLines(folder.resolve("index.tsv")).stream()
        .map(line -> line.split("\t", 3))
        .map(fields -> new Export(folder.resolve(fields[0]), fields[1].equals("shape"), fields[2]))
        .toList();
  }

  Path file(String ending) {
    return Path.of(stem + ending);
  }

  @Override
  public String toString() {
    return stem.getFileName() + " " + label;
  }
}
