package dev.typedmx.internal.api.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.Buffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One reading of a CSV file's rows, each of which has the same number of cells. */
public final class CsvRows implements Closeable {
  private static final String SKIP_HINT = ". If the rows start later, set the option skipLines";
  private static final Pattern UNCLOSED = Pattern.compile("^Unclosed quoted .* line (\\d+)");

  private final CsvFile file;
  private final int width;
  private final BufferedReader text;
  private final Iterator<CsvRecord> records;
  private long skipped;
  private long line;
  private long rows;

  /** The row that has been parsed and not yet read. Lines of empty cells may come before it. */
  private @Nullable List<String> ahead;

  private long hollowLines;
  private long firstHollowLine;

  CsvRows(CsvFile file) throws IOException {
    this.file = file;
    this.width = file.places.cells();
    this.text = file.dialect.open(file.path);
    skipLines();
    this.records = CsvCells.parse(text, file.delimiter);
  }

  /** Reads and checks all the rows that are left, and tells how many the file has. */
  public long count() throws IOException {
    boolean more = true;
    while (more) {
      more = read(null, null);
    }
    if (rows == 0) {
      throw fault("the file ends without a row of numbers");
    }
    return rows;
  }

  /** Adds the next row's numbers to the buffers that are given, and tells whether there was one. */
  public boolean read(@Nullable Buffer data, @Nullable Buffer labels) throws IOException {
    List<String> cells = nextRow();
    if (cells == null) {
      return false;
    }
    if (cells.size() != width) {
      boolean spare = rows == 0 && cells.size() > width && file.columns.names().isEmpty();
      String choice = spare ? ", or name some with the option columns" : "";
      throw fault(
          "a row needs %s cells, but this has %s. Check the shape and the delimiter%s%s"
              .formatted(width, cells.size(), choice, skipHint()));
    }
    for (int i = 0; i < file.columns.dataWidth(); i++) {
      putNumber(data, cells, file.places.data().applyAsInt(i));
    }
    for (int i = 0; i < file.columns.labelWidth(); i++) {
      putLabel(labels, cells, file.places.firstLabel() + i);
    }
    rows++;
    return true;
  }

  /** A fault in the line that was read last. */
  public IOException fault(String problem) {
    return InputFile.atLine(file.path, Math.max(line, 1), problem);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** The parser never sees these lines, so their quotes need not match. */
  private void skipLines() throws IOException {
    Integer count = file.dialect.skipLines();
    try {
      while (count != null
          && skipped < count
          && InputFile.line(file.path, text, skipped + 1) != null) {
        skipped++;
      }
    } catch (IOException e) {
      text.close();
      throw e;
    }
    line = skipped;
  }

  private @Nullable List<String> nextRow() throws IOException {
    if (ahead == null) {
      ahead = rows == 0 ? firstRow() : nextFilled();
    }
    List<String> cells = ahead;
    if (cells == null || hollowLines == 0) {
      ahead = null;
      return cells;
    }
    // Without even a label, it is more likely a gap between rows.
    boolean labelled = file.columns.dataWidth() > 0 && file.columns.labelWidth() > 0;
    if (file.values.missing() == null || labelled) {
      throw InputFile.atLine(
          file.path,
          firstHollowLine,
          "every cell is empty. Write a missing value as NaN%s, or remove the line if it is no row"
              .formatted(labelled ? "" : " or set the option missing"));
    }
    hollowLines--;
    return Collections.nCopies(width, "");
  }

  private @Nullable List<String> firstRow() throws IOException {
    boolean headed = false;
    List<String> cells = nextFilled();
    while (cells != null && !hasClass(cells) && file.dialect.isHeading(cells, width)) {
      boolean title = cells.stream().filter(cell -> !cell.isEmpty()).count() < width;
      headed |= !title;
      hollowLines = 0;
      cells = nextFilled();
      if (title) {
        // A spreadsheet sets its title apart with empty cells.
        hollowLines = 0;
      }
    }
    // In a file of labels, the number of rows tells a header from a row.
    boolean settled = headed || file.dialect.skipLines() != null || file.columns.dataWidth() == 0;
    if (cells != null && !settled && countsColumns(cells)) {
      throw fault(
          "this may be a row, or a header that numbers the columns. Set the option skipLines to %s if it is a row, or to %s"
              .formatted(line - 1, line));
    }
    return cells;
  }

  /** pandas heads unnamed columns 0, 1, 2, after an empty cell if it writes its index. */
  private static boolean countsColumns(List<String> cells) {
    int start = cells.get(0).isEmpty() ? 1 : 0;
    return cells.size() > 1
        && IntStream.range(start, cells.size())
            .allMatch(i -> cells.get(i).equals("" + (i - start)));
  }

  private boolean hasClass(List<String> cells) {
    ClassNames classes = file.values.classes();
    return classes != null
        && file.columns.labelWidth() > 0
        && cells.size() == width
        && classes.indexOf(cells.get(file.places.firstLabel())) >= 0;
  }

  private void putLabel(@Nullable Buffer target, List<String> cells, int column)
      throws IOException {
    ClassNames classes = file.values.classes();
    if (classes == null) {
      putNumber(target, cells, column);
      return;
    }
    String name = cells.get(column);
    int label = classes.indexOf(name);
    if (label < 0) {
      throw fault(
          classes.unknown(name)
              + file.dialect.encodingHint(List.of(name))
              + (file.columns.names().isEmpty() ? skipHint() : ""));
    }
    CsvValues.put(target, label);
  }

  private void putNumber(@Nullable Buffer target, List<String> cells, int column)
      throws IOException {
    String cell = cells.get(column);
    try {
      file.values.putNumber(target, cell, file.dialect.decimalComma());
    } catch (NumberFormatException e) {
      throw fault(
          "cell %s, %s, %s%s"
              .formatted(column + 1, InputFile.quote(cell), e.getMessage(), hint(cell, column)));
    }
  }

  private String hint(String cell, int column) {
    if (cell.isEmpty() || CsvDialect.isMissing(cell) || Numerals.isNan(cell)) {
      return file.values.dtype().isFloatingPoint()
          ? ". Write a missing value as NaN, or set the option missing"
          : ". Set the option missing to a number that stands for it";
    }
    if (!file.dialect.decimalComma() && cell.matches("[-+]?\\d+,\\d+")) {
      return ". If the comma is a decimal mark, set the option decimalComma; else remove it";
    }
    int place = column - file.places.firstLabel();
    boolean label = place >= 0 && place < file.columns.labelWidth();
    return skipHint() + (label ? ". If labels are text, list them in the option classes" : "");
  }

  private String skipHint() {
    return rows == 0 ? SKIP_HINT : "";
  }

  /** The next record that is not blank. It counts the hollow ones on the way. */
  private @Nullable List<String> nextFilled() throws IOException {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        long previous = line;
        line = skipped + record.getStartingLineNumber();
        if (width == 1 && file.values.missing() != null && rows > 0 && line > previous + 1) {
          throw InputFile.atLine(
              file.path,
              previous + 1,
              "in a single column, this blank line may be a missing value or no row. Write \"\" for a missing value, or remove the line");
        }
        List<String> cells = CsvCells.tidy(record, width);
        if (!cells.stream().allMatch(String::isEmpty)) {
          return cells;
        }
        if (isHollow(record.getFields()) && hollowLines++ == 0) {
          firstHollowLine = line;
        }
      }
      return null;
    } catch (CsvParseException | UncheckedIOException e) {
      Throwable reason = e.getCause() == null ? e : e.getCause();
      Matcher unclosed = UNCLOSED.matcher(String.valueOf(reason.getMessage()));
      if (unclosed.find()) {
        line = skipped + Long.parseLong(unclosed.group(1));
        throw fault(
            "the file is cut short inside quotes, or this quote is never closed" + skipHint());
      }
      String hint = e instanceof CsvParseException ? skipHint() : "";
      throw new IOException(
          file.path + ", line " + (line + 1) + " or later: " + reason.getMessage() + hint, e);
    }
  }

  /** Whether a blank record is how pandas writes a row whose values are all missing. */
  private boolean isHollow(List<String> fields) {
    return file.delimiter != ' '
        && fields.size() >= width
        && fields.stream().allMatch(String::isEmpty);
  }
}
