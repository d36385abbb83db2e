package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads grid and simple tables. One with spans or ragged columns stays as it was drawn. */
final class TableParser {
  private static final Pattern GRID_BORDER = Pattern.compile("\\+[-=][-=+]*\\+");
  private static final Pattern SIMPLE_BORDER = Pattern.compile("={2,}+ ++=[= ]*+");
  private static final int MAX_COLUMNS = 64;

  private final Lines lines;
  private final BlockParser parser;
  private final List<List<String>> rows = new ArrayList<>();
  private int headerRows;

  TableParser(Lines lines, BlockParser parser) {
    this.lines = lines;
    this.parser = parser;
  }

  static boolean startsAt(String line) {
    return GRID_BORDER.matcher(line).matches() || SIMPLE_BORDER.matcher(line).matches();
  }

  List<Block> parse() {
    List<String> drawing = lines.takeUntilBlank();
    String border = drawing.get(0);
    boolean grid = border.startsWith("+");
    List<MatchResult> columns = Pattern.compile("[-=]+").matcher(border).results().toList();
    boolean regular =
        columns.size() <= MAX_COLUMNS
            && startsAt(drawing.get(drawing.size() - 1))
            && (grid ? readGrid(drawing, columns) : readSimple(drawing, columns));
    if (!regular || rows.isEmpty()) {
      return BlockParser.literal(drawing);
    }
    List<Block.Row> parsed = rows.stream().map(row -> cells(row, columns, grid)).toList();
    return List.of(new Block.Table(headerRows < rows.size() ? headerRows : 0, parsed));
  }

  private boolean readGrid(List<String> drawing, List<MatchResult> columns) {
    List<String> row = new ArrayList<>();
    for (String line : drawing) {
      if (GRID_BORDER.matcher(line).matches()) {
        if (!row.isEmpty()) {
          rows.add(row);
          row = new ArrayList<>();
        }
        headerRows = line.contains("=") ? rows.size() : headerRows;
      } else if (line.length() == drawing.get(0).length()
          && columns.stream()
              .allMatch(c -> line.charAt(c.start() - 1) == '|' && line.charAt(c.end()) == '|')) {
        row.add(line);
      } else {
        return false;
      }
    }
    return row.isEmpty();
  }

  private boolean readSimple(List<String> drawing, List<MatchResult> columns) {
    for (String line : drawing) {
      if (SIMPLE_BORDER.matcher(line).matches()) {
        headerRows = headerRows == 0 ? rows.size() : headerRows;
        continue;
      }
      for (int i = 1; i < columns.size(); i++) {
        if (!slice(line, columns.get(i - 1).end(), columns.get(i).start()).isEmpty()) {
          return false;
        }
      }
      if (rows.isEmpty() || !slice(line, 0, columns.get(0).end()).isEmpty()) {
        rows.add(new ArrayList<>());
      }
      rows.get(rows.size() - 1).add(line);
    }
    return true;
  }

  private Block.Row cells(List<String> row, List<MatchResult> columns, boolean grid) {
    List<List<Block>> cells = new ArrayList<>();
    for (MatchResult column : columns) {
      // The last column of a simple table may run past its border.
      int end = !grid && cells.size() == columns.size() - 1 ? Integer.MAX_VALUE : column.end();
      cells.add(parser.nested(row.stream().map(line -> slice(line, column.start(), end)).toList()));
    }
    return new Block.Row(List.copyOf(cells));
  }

  private static String slice(String line, int from, int to) {
    return line.substring(Math.min(from, line.length()), Math.min(to, line.length()))
        .stripTrailing();
  }
}
