package dev.typedmx.internal.api;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. */
public final class TextTable {
  private final int textColumns;
  private final int[] widths;
  private final List<String[]> rows = new ArrayList<>();

  /** The columns after those of text hold numbers, and are aligned to the right. */
  public TextTable(int textColumns, String... headings) {
    this.textColumns = textColumns;
    widths = new int[headings.length];
    add(headings);
  }

  public void add(String... cells) {
    rows.add(cells);
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], cells[i].length());
    }
  }

  @Override
  public String toString() {
    return rows.stream().map(this::line).collect(joining("\n"));
  }

  private String line(String[] cells) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(widths[i] - cells[i].length());
      line.append(i < textColumns ? cells[i] + padding : padding + cells[i]).append("  ");
    }
    return line.toString().stripTrailing();
  }
}
