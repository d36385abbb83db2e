package dev.typedmx.internal.api.files;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is written.
 *
 * @param delimiter what separates cells; null to find it out
 * @param skipLines how many lines come before the rows; null to skip those that are plainly text
 * @param decimalComma whether one and a half is {@code 1,5}
 * @param charset that of a file with no byte order mark
 */
public record CsvDialect(
    @Nullable String delimiter,
    @Nullable Integer skipLines,
    boolean decimalComma,
    Charset charset) {
  private static final Pattern STARTS_NUMERIC = Pattern.compile("[-+.\"\\s]*\\d");
  private static final Pattern MISSING =
      Pattern.compile("(?i)n/?a|null|none|\\?|#[A-Z/0]+[!?]|#N/A|<NA>");
  private static final Pattern WORD = Pattern.compile("(?i)(?<!\\p{L})(?!nan|inf)\\p{L}{3}");
  private static final Pattern TITLE =
      Pattern.compile("\\d[\\d./:-]* +(?i:(?!nan|inf))\\p{L}{3}[^;\\t|,]*|[-=_*]{3,}");
  private static final Pattern SEPARATOR = Pattern.compile("[;|,\\s]+");
  static final int LINES_SEARCHED = 100;

  /** Refuses what no file can be read by. */
  public CsvDialect {
    if (delimiter != null && !delimiter.matches("[^\\p{Alnum}\"\\r\\n.+-]")) {
      throw new IllegalArgumentException(
          "delimiter must be one character that no number has, not " + InputFile.quote(delimiter));
    }
    if (skipLines != null && skipLines < 0) {
      throw new IllegalArgumentException("skipLines cannot be negative: " + skipLines);
    }
  }

  BufferedReader open(Path file) throws IOException {
    return InputFile.text(file, charset, InputFile.MAX_LINE);
  }

  /** The delimiters that a header may have, the likeliest first. */
  String delimiters() {
    return delimiter != null ? delimiter : decimalComma ? ";\t|, " : ",;\t| ";
  }

  /** This dialect, once a header has shown the delimiter and that so many lines are no rows. */
  CsvDialect below(int lines, char found) {
    int skipped = skipLines == null ? lines : Math.max(lines, skipLines);
    return new CsvDialect(String.valueOf(found), skipped, decimalComma, charset);
  }

  /** What to add to a message about names, if one of these has bytes of another encoding. */
  String encodingHint(List<String> cells) {
    return cells.stream().anyMatch(cell -> cell.indexOf('\uFFFD') >= 0)
        ? ". The file is not in %s: set the option charset, such as to windows-1252"
            .formatted(charset)
        : "";
  }

  /** The delimiter that was given, or else that of the first line that looks like a row. */
  char delimiterOf(Path file, int width) throws IOException {
    if (delimiter != null) {
      return delimiter.charAt(0);
    }
    String row = "";
    try (BufferedReader text = open(file)) {
      long skipped = skipLines == null ? 0 : skipLines;
      for (long i = 0; i < skipped + LINES_SEARCHED; i++) {
        String line = InputFile.line(file, text, i + 1);
        if (line == null) {
          break;
        }
        row = line.isBlank() ? row : line.strip();
        if (i >= skipped
            && STARTS_NUMERIC.matcher(line).lookingAt()
            && !WORD.matcher(line).find()) {
          break;
        }
      }
    }
    String tight = row.replace(",\t", ",");
    for (char candidate : (decimalComma ? ";\t|" : ";\t|,").toCharArray()) {
      if (tight.indexOf(candidate) >= 0) {
        return candidate;
      }
    }
    if (width == 1) {
      return decimalComma ? ';' : ',';
    }
    return row.contains(",") || !row.contains(" ") ? ',' : ' ';
  }

  /** Whether cells are a title or a header, and cannot be a row with faults or missing values. */
  boolean isHeading(List<String> cells, int width) {
    List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
    if (skipLines != null || filled.stream().anyMatch(cell -> holdsRow(cell, width))) {
      return false;
    }
    if (width > 1 && filled.size() == 1 && TITLE.matcher(cells.get(0)).matches()) {
      return true;
    }
    return filled.stream()
            .noneMatch(c -> Numerals.isNumber(c) || isMissing(c) || c.matches("(?i)true|false"))
        && !filled.stream().allMatch(CsvDialect::isGarbledNumber);
  }

  /** Whether a cell is what spreadsheets and statistics programs write for no value. */
  static boolean isMissing(String cell) {
    return MISSING.matcher(cell).matches();
  }

  /** Whether a row lies within one cell, through a stray quote or another delimiter. */
  private static boolean holdsRow(String cell, int width) {
    return cell.lines()
        .map(String::strip)
        .anyMatch(
            line ->
                SEPARATOR.splitAsStream(line).allMatch(Numerals::isNumber)
                    && SEPARATOR.splitAsStream(line).count() >= width);
  }

  private static boolean isGarbledNumber(String cell) {
    return STARTS_NUMERIC.matcher(cell).lookingAt()
        || cell.codePoints().noneMatch(Character::isLetter);
  }
}
