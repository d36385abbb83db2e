package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Tab-separated text. */
public final class Tsv {
  private Tsv() {}

  /** One line, with spaces for the tabs and line breaks in its cells. */
  public static String line(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replaceAll("[\\t\\r\\n]+", " "))
        .collect(joining("\t", "", "\n"));
  }
}
