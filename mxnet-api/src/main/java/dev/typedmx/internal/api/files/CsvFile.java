package dev.typedmx.internal.api.files;

import dev.typedmx.internal.api.files.CsvColumns.Places;
import java.io.IOException;
import java.nio.file.Path;

/** A CSV file whose delimiter and columns have been found. Its rows can be read many times. */
public final class CsvFile {
  final Path path;
  final CsvDialect dialect;
  final char delimiter;
  final CsvColumns columns;
  final Places places;
  final CsvValues values;

  /** Reads as much of the file as that takes. */
  public CsvFile(Path path, CsvDialect given, CsvColumns columns, CsvValues values)
      throws IOException {
    this.path = path;
    this.columns = columns;
    this.values = values;
    if (columns.names().isEmpty()) {
      places = columns.byPosition();
      dialect = given;
    } else {
      CsvHeader header = CsvHeader.find(path, given, columns.names());
      places = columns.under(header);
      dialect = header.settle(given);
    }
    delimiter = dialect.delimiterOf(path, places.cells());
  }

  public CsvRows open() throws IOException {
    return new CsvRows(this);
  }
}
