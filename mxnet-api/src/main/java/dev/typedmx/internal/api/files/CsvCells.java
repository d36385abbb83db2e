package dev.typedmx.internal.api.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Has FastCSV split text into cells, within this package's limits. */
final class CsvCells {
  // A cell is a string of its own, which takes some 60 bytes of the heap.
  private static final int MAX_CELLS = InputFile.MAX_LINE / 8;

  private CsvCells() {}

  /** Its methods throw {@link CsvParseException} and {@link java.io.UncheckedIOException}. */
  static Iterator<CsvRecord> parse(Reader text, char delimiter) {
    CsvRecordHandler limits =
        CsvRecordHandler.of(
            handler ->
                handler
                    .maxFields(MAX_CELLS)
                    .maxFieldSize(InputFile.MAX_LINE)
                    .maxRecordSize(InputFile.MAX_LINE));
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .commentCharacter(delimiter == '#' ? '%' : '#')
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(false)
        .trimWhitespacesAroundQuotes(delimiter != ' ' && delimiter != '\t')
        .maxBufferSize(InputFile.MAX_LINE)
        .build(limits, text)
        .iterator();
  }

  /** The cells without the space around them, less any empty ones after the first {@code kept}. */
  static List<String> tidy(CsvRecord record, int kept) {
    List<String> cells = new ArrayList<>(record.getFields());
    cells.replaceAll(CsvCells::tidy);
    while (cells.size() > kept && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return cells;
  }

  /** Spreadsheets write spaces that do not break, and a minus sign that is no hyphen. */
  static String tidy(String cell) {
    return cell.replace('\u00A0', ' ').replace('\u2212', '-').strip();
  }
}
