package dev.typedmx.internal.api.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.typedmx.DType;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a CSV file's rows, each of which has a fixed number of cells, all numbers. */
public final class CsvRows implements Closeable {
  private static final String SKIP_HINT = "If the rows start later, set the option skipLines";

  private final Path file;
  private final int width;
  private final DType dtype;
  private final CsvDialect dialect;
  private final BufferedReader text;
  private final Iterator<CsvRecord> records;
  private final char delimiter;
  private long skipped;
  private long line;
  private long rows;

  /** The first row's line, while that row may be a header that numbers the columns. */
  private long numberedLine;

  /** The first line of empty cells since the last row or heading, or 0. */
  private long hollowLine;

  /** Opens a file; {@code dtype} is float32, float64, int32 or int64. */
  public CsvRows(Path file, int width, DType dtype, CsvDialect dialect) throws IOException {
    this.file = file;
    this.width = width;
    this.dtype = dtype;
    this.dialect = dialect;
    this.delimiter = dialect.delimiterOf(file, width);
    this.text = InputFile.text(file);
    skipLines();
    this.records =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .commentCharacter(delimiter == '#' ? '%' : '#')
            .allowExtraFields(true)
            .allowMissingFields(true)
            .trimWhitespacesAroundQuotes(delimiter != ' ' && delimiter != '\t')
            .ofCsvRecord(text)
            .iterator();
  }

  /** A buffer of the kind that {@link #read} fills. */
  public static Buffer allocate(DType dtype, int capacity) {
    return dtype.isFloatingPoint()
        ? DoubleBuffer.allocate(capacity)
        : LongBuffer.allocate(capacity);
  }

  /** Reads and checks all the rows that are left, and tells how many the file has. */
  public long count() throws IOException {
    Buffer cell = allocate(dtype, 1);
    boolean more = true;
    while (more) {
      more = read(column -> cell.clear());
    }
    if (rows == 0) {
      throw fault("the file ends without a row of numbers");
    }
    // The parser lets the end of the file close a quote.
    if (InputFile.unendedLine(file).chars().filter(c -> c == '"').count() % 2 != 0) {
      throw fault("the file is cut short inside quotes; copy it again");
    }
    return rows;
  }

  /** Adds each number of the next row to its column's buffer, and tells whether there was one. */
  public boolean read(IntFunction<Buffer> target) throws IOException {
    List<String> cells = next();
    while (cells != null && rows == 0 && dialect.isHeading(cells, width)) {
      boolean title = cells.stream().filter(cell -> !cell.isEmpty()).count() < width;
      hollowLine = 0;
      cells = next();
      if (title) {
        // A spreadsheet sets its title apart with empty cells.
        hollowLine = 0;
      }
    }
    if (cells == null) {
      return false;
    }
    if (hollowLine > 0) {
      throw InputFile.atLine(
          file,
          hollowLine,
          "every cell is empty. Write a missing value as NaN, or remove the line if it is no row");
    }
    if (cells.size() != width) {
      throw fault(
          "a row needs %s cells, but this has %s. Check the shape and the delimiter%s"
              .formatted(width, cells.size(), rows == 0 ? ". " + SKIP_HINT : ""));
    }
    for (int column = 0; column < width; column++) {
      put(target.apply(column), cells.get(column), column);
    }
    refuseNumberedHeader(cells);
    rows++;
    return true;
  }

  /** A fault in the line that was read last. */
  public IOException fault(String problem) {
    return InputFile.atLine(file, Math.max(line, 1), problem);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** The parser never sees these lines, so their quotes need not match. */
  private void skipLines() throws IOException {
    Integer count = dialect.skipLines();
    try {
      while (count != null && skipped < count && InputFile.line(file, text, skipped + 1) != null) {
        skipped++;
      }
    } catch (IOException e) {
      text.close();
      throw e;
    }
    line = skipped;
  }

  private void put(Buffer target, String cell, int column) throws IOException {
    // A point among decimal commas may separate thousands, so it becomes what no number has.
    String number = dialect.decimalComma() ? cell.replace('.', ' ').replace(',', '.') : cell;
    try {
      if (target instanceof DoubleBuffer reals) {
        reals.put(Numerals.real(number, dtype));
      } else {
        ((LongBuffer) target).put(Numerals.whole(number, dtype));
      }
    } catch (NumberFormatException e) {
      String hint = rows == 0 ? ". " + SKIP_HINT : "";
      if (cell.isEmpty() || CsvDialect.isMissing(cell)) {
        hint = ". Write a missing value as NaN";
      } else if (!dialect.decimalComma() && cell.matches("[-+]?\\d+,\\d+")) {
        hint = ". If the comma is a decimal mark, set the option decimalComma; else remove it";
      }
      throw fault(
          "cell %s, %s, %s%s".formatted(column + 1, InputFile.quote(cell), e.getMessage(), hint));
    }
  }

  /** pandas heads unnamed columns 0, 1, 2. Over a row with no integer, that is hardly data. */
  private void refuseNumberedHeader(List<String> cells) throws IOException {
    if (rows == 0 && width > 1 && dialect.skipLines() == null) {
      boolean numbered = IntStream.range(0, width).allMatch(i -> cells.get(i).equals("" + i));
      numberedLine = numbered ? line : 0;
    } else if (rows == 1
        && numberedLine > 0
        && cells.stream().noneMatch(c -> c.matches("-?\\d+"))) {
      throw InputFile.atLine(
          file,
          numberedLine,
          "this may be a row, or a header that numbers the columns. Set the option skipLines to %s if it is a row, or to %s"
              .formatted(numberedLine - 1, numberedLine));
    }
  }

  /** The next record that is not blank, less any empty cells beyond the row's width. */
  private @Nullable List<String> next() throws IOException {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        line = skipped + record.getStartingLineNumber();
        List<String> cells = new ArrayList<>(record.getFields());
        cells.replaceAll(cell -> cell.replace('\u00A0', ' ').replace('\u2212', '-').strip());
        while (cells.size() > width && cells.get(cells.size() - 1).isEmpty()) {
          cells.remove(cells.size() - 1);
        }
        if (!cells.stream().allMatch(String::isEmpty)) {
          return cells;
        }
        if (hollowLine == 0 && isHollow(record.getFields())) {
          hollowLine = line;
        }
      }
      return null;
    } catch (CsvParseException | UncheckedIOException e) {
      Throwable reason = e.getCause() == null ? e : e.getCause();
      String hint = rows == 0 && e instanceof CsvParseException ? ". " + SKIP_HINT : "";
      throw new IOException(
          file + ", line " + (line + 1) + " or later: " + reason.getMessage() + hint, e);
    }
  }

  /** Whether a blank record is how pandas writes a row whose values are all missing. */
  private boolean isHollow(List<String> fields) {
    return delimiter != ' ' && fields.size() >= width && fields.stream().allMatch(String::isEmpty);
  }
}
