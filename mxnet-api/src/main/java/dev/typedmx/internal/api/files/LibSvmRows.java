package dev.typedmx.internal.api.files;

import dev.typedmx.DType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a LibSVM file's rows: a label, then {@code index:value} for each feature that is stored.
 */
public final class LibSvmRows implements Closeable {
  private static final Pattern ROW_LIKE =
      Pattern.compile(
          "(?i)^(?:\\S+\\s+)?\\d+:[-+.\\deE]+(?:\\s|$)|^[-+]?(?:nan|inf)\\b"
              + "|\\sqid:\\d|\\s\\d+:\\S*\\s+\\d+:");
  private static final Pattern QUERY = Pattern.compile("qid:\\d+");
  private static final int INDEX_DIGITS = 18;

  private final Lines lines;
  private final long width;
  private final int firstIndex;
  private final boolean weightsKnown;
  private boolean someUnweighted;

  /** The fault of the first row whose {@code label:weight} could as well be its first feature. */
  private @Nullable IOException doubt;

  /** A label with its weight, and the values with their columns, which ascend from 0. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Row(float label, float weight, long[] columns, float[] values) {}

  /**
   * Opens a file with {@code width} indices from {@code firstIndex}; {@code weightsKnown} if the
   * user has said that a label may have a weight.
   */
  public LibSvmRows(Path file, long width, int firstIndex, boolean weightsKnown)
      throws IOException {
    this.lines = new Lines(file, InputFile.MAX_LINE, ROW_LIKE.asPredicate());
    this.width = width;
    this.firstIndex = firstIndex;
    this.weightsKnown = weightsKnown;
  }

  /** Reads and checks all the rows of a file that was just opened, and tells how many it has. */
  public long count() throws IOException {
    long rows = 0;
    while (next() != null) {
      rows++;
    }
    if (rows == 0) {
      throw fault("the file ends without a row");
    }
    return rows;
  }

  /** The next row, or null at the end. */
  public @Nullable Row next() throws IOException {
    String line = lines.next();
    if (line == null) {
      return null;
    }
    int end = endOfWord(line, 0);
    String head = line.substring(0, end);
    int colon = head.indexOf(':');
    float label = number("the label", colon < 0 ? head : head.substring(0, colon));
    float weight = colon < 0 ? 1 : number("the weight", head.substring(colon + 1));
    Row row = features(label, weight, line.substring(end).strip());
    someUnweighted |= colon < 0;
    if (colon > 0 && doubt == null && !weightsKnown && couldLead(index(head, colon), row)) {
      doubt =
          fault(
              "the label %s is not a number, as others are. If it is label:weight, set the option weights to true or false; else add the label"
                  .formatted(InputFile.quote(head)));
    }
    if (someUnweighted && doubt != null) {
      throw doubt;
    }
    return row;
  }

  /** A fault in the line that was read last. */
  public IOException fault(String problem) {
    return lines.fault(problem);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  private float number(String role, String text) throws IOException {
    try {
      return (float) Numerals.real(text, DType.FLOAT32);
    } catch (NumberFormatException e) {
      throw fault(role + " " + InputFile.quote(text) + " " + e.getMessage());
    }
  }

  private Row features(float label, float weight, String text) throws IOException {
    long[] columns = new long[16];
    float[] values = new float[columns.length];
    int count = 0;
    boolean ascending = true;
    for (int at = 0; at < text.length(); at++) {
      String word = text.substring(at, endOfWord(text, at));
      if (!word.isEmpty() && !(at == 0 && QUERY.matcher(word).matches())) {
        if (count == columns.length) {
          columns = Arrays.copyOf(columns, 2 * count);
          values = Arrays.copyOf(values, 2 * count);
        }
        int colon = word.indexOf(':');
        columns[count] = column(word, colon);
        values[count] = number("the value", word.substring(colon + 1));
        ascending &= count == 0 || columns[count - 1] < columns[count];
        count++;
      }
      at += word.length();
    }
    Row row = new Row(label, weight, Arrays.copyOf(columns, count), Arrays.copyOf(values, count));
    return ascending ? row : sorted(row);
  }

  private long column(String word, int colon) throws IOException {
    long index = index(word, colon);
    if (index < 0) {
      throw fault("expected index:value, not " + InputFile.quote(word));
    }
    if (index < firstIndex) {
      throw fault(
          "there is an index 0, so the file counts from 0. Leave the option firstIndex unset");
    }
    if (index - firstIndex >= width) {
      throw fault(
          "the index %s needs a width of at least %s, as indices count from %s, but it is %s%s"
              .formatted(
                  index,
                  index - firstIndex + 1,
                  firstIndex,
                  width,
                  firstIndex == 0
                      ? ". If the file counts from 1, set the option firstIndex to 1"
                      : ""));
    }
    return index - firstIndex;
  }

  private Row sorted(Row row) throws IOException {
    long[] columns = row.columns().clone();
    Arrays.sort(columns);
    for (int i = 1; i < columns.length; i++) {
      if (columns[i - 1] == columns[i]) {
        throw fault("the index " + (columns[i] + firstIndex) + " appears twice");
      }
    }
    float[] values = new float[columns.length];
    for (int i = 0; i < columns.length; i++) {
      values[Arrays.binarySearch(columns, row.columns()[i])] = row.values()[i];
    }
    return new Row(row.label(), row.weight(), columns, values);
  }

  private boolean couldLead(long index, Row row) {
    return index >= firstIndex
        && index - firstIndex < (row.columns().length == 0 ? width : row.columns()[0]);
  }

  /** The number that the digits before the colon make, or a negative one if they are not digits. */
  private static long index(String word, int colon) {
    long index = colon < 1 || colon > INDEX_DIGITS ? -1 : 0;
    for (int i = 0; i < colon && index >= 0; i++) {
      char digit = word.charAt(i);
      index = digit < '0' || digit > '9' ? -1 : 10 * index + (digit - '0');
    }
    return index;
  }

  private static int endOfWord(String text, int start) {
    int end = start;
    while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return end;
  }
}
