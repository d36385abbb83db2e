package dev.typedmx.internal.api.files;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The line of a CSV file that names its columns. It may follow titles. */
final class CsvHeader {
  // No header follows this much text, and a name that is misspelled is then soon reported.
  private static final int CHARACTERS_SEARCHED = 1 << 16;
  private static final int REPEATED = -1;
  // NumPy's savetxt starts its header with this.
  private static final String COMMENT = "# ";

  private final Path file;
  private final int line;
  private final char delimiter;
  private final List<String> names;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> columns = new HashMap<>();

  private CsvHeader(Path file, int line, char delimiter, List<String> names) {
    this.file = file;
    this.line = line;
    this.delimiter = delimiter;
    this.names = names;
    for (int i = 0; i < names.size(); i++) {
      exact.merge(tidy(names.get(i)), i, (first, second) -> REPEATED);
      columns.merge(key(names.get(i)), i, (first, second) -> REPEATED);
    }
  }

  /** The first line that has all these names, in any case, by one of the dialect's delimiters. */
  static CsvHeader find(Path file, CsvDialect dialect, List<String> wanted) throws IOException {
    List<String> lines = leadingLines(file, dialect);
    Set<String> keys = Set.copyOf(wanted.stream().map(CsvHeader::key).toList());
    CsvHeader best = new CsvHeader(file, 1, ',', List.of());
    // The line to blame has most of the names, or else comes nearest to one.
    Comparator<CsvHeader> fit =
        Comparator.<CsvHeader>comparingLong(
                h -> -keys.stream().filter(h.columns::containsKey).count())
            .thenComparingInt(h -> h.distanceTo(wanted.get(0)));
    // Names that are numbers could also be found in a row, so the first line of numbers is the
    // last.
    boolean numeric = keys.stream().allMatch(Numerals::isNumber);
    int skipped = requireNonNullElse(dialect.skipLines(), 0);
    boolean last = false;
    for (int first = 0; first < lines.size() && !last; first++) {
      String text = String.join("\n", lines.subList(first, lines.size()));
      text = text.startsWith(COMMENT) ? text.substring(COMMENT.length()) : text;
      for (char delimiter : dialect.delimiters().toCharArray()) {
        CsvHeader header = new CsvHeader(file, first + 1, delimiter, firstRecord(text, delimiter));
        if (header.columns.keySet().containsAll(keys)) {
          return header;
        }
        last |=
            numeric
                && first >= skipped
                && header.columns.keySet().stream().anyMatch(Numerals::isNumber);
        best = fit.compare(header, best) < 0 ? header : best;
      }
    }
    throw best.lacks(wanted, dialect);
  }

  int width() {
    return names.size();
  }

  /** The position of a name that {@link #find} was given. */
  int columnOf(String name) throws IOException {
    int column = exact.getOrDefault(tidy(name), columns.getOrDefault(key(name), REPEATED));
    if (column == REPEATED) {
      throw fault("several columns are named " + InputFile.quote(name) + ". Rename all but one");
    }
    return column;
  }

  /** The dialect of the rows under it. */
  CsvDialect settle(CsvDialect dialect) {
    long breaks = names.stream().flatMapToInt(String::chars).filter(c -> c == '\n').count();
    return dialect.below(line + (int) breaks, delimiter);
  }

  IOException fault(String problem) {
    return InputFile.atLine(file, line, problem);
  }

  private IOException lacks(List<String> wanted, CsvDialect dialect) {
    if (names.isEmpty()) {
      return fault("the file ends without a header");
    }
    String name =
        wanted.stream().filter(n -> !columns.containsKey(key(n))).findFirst().orElseThrow();
    return fault(
        "no column is named "
            + InputFile.quote(name)
            + ClassNames.suggestion(name, names.stream().map(CsvHeader::tidy).toList())
            + dialect.encodingHint(names));
  }

  private int distanceTo(String name) {
    return names.stream()
        .filter(other -> !other.isEmpty() && Numerals.isNumber(other) == Numerals.isNumber(name))
        .mapToInt(other -> ClassNames.distance(name, other))
        .min()
        .orElse(names.isEmpty() ? Integer.MAX_VALUE : Integer.MAX_VALUE - names.size());
  }

  private static String key(String name) {
    return tidy(name).toLowerCase(Locale.ROOT);
  }

  private static String tidy(String name) {
    return CsvCells.tidy(name.startsWith(COMMENT) ? name.substring(COMMENT.length()) : name);
  }

  private static List<String> firstRecord(String text, char delimiter) {
    try {
      Iterator<CsvRecord> records = CsvCells.parse(new StringReader(text), delimiter);
      if (text.startsWith("\n") || !records.hasNext()) {
        return List.of();
      }
      CsvRecord record = records.next();
      return record.getFields().subList(0, CsvCells.tidy(record, 0).size());
    } catch (CsvParseException e) {
      // A title's quotes need not match.
      return List.of();
    }
  }

  private static List<String> leadingLines(Path file, CsvDialect dialect) throws IOException {
    List<String> lines = new ArrayList<>();
    try (BufferedReader text = dialect.open(file)) {
      long length = 0;
      while (lines.size() < CsvDialect.LINES_SEARCHED && length < CHARACTERS_SEARCHED) {
        String line = InputFile.line(file, text, lines.size() + 1L);
        if (line == null) {
          break;
        }
        lines.add(line);
        length += line.length();
      }
    }
    return lines;
  }
}
