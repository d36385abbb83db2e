package dev.typedmx.internal.api.files;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a text file whose rows start with a number, less blanks, comments and headings. */
final class Lines implements Closeable {
  private static final Pattern HEADING = Pattern.compile("(?s)\\W*[\\p{L}\\uFFFD].*|[^\\d]*");

  private final Path file;
  private final Predicate<String> rowLike;
  private final BufferedReader text;
  private long number;
  private boolean started;

  /** A leading line that is {@code rowLike} is no heading, but a row, perhaps garbled. */
  Lines(Path file, int maxLine, Predicate<String> rowLike) throws IOException {
    this.file = file;
    this.rowLike = rowLike;
    this.text = InputFile.text(file, StandardCharsets.UTF_8, maxLine);
  }

  /** The next row, stripped, or null at the end. */
  @Nullable String next() throws IOException {
    for (String line = read(); line != null; line = read()) {
      int comment = line.indexOf('#');
      String row = (comment < 0 ? line : line.substring(0, comment)).replace('\u00A0', ' ').strip();
      if (!row.isEmpty() && (started || !HEADING.matcher(row).matches() || rowLike.test(row))) {
        started = true;
        return row;
      }
    }
    return null;
  }

  long number() {
    return number;
  }

  /** A fault in the line that was read last. */
  IOException fault(String problem) {
    return InputFile.atLine(file, Math.max(number, 1), problem);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private @Nullable String read() throws IOException {
    String line = InputFile.line(file, text, number + 1);
    number += line == null ? 0 : 1;
    return line;
  }
}
