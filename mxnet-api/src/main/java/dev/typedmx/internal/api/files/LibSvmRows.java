package dev.typedmx.internal.api.files;

import dev.typedmx.DType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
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
  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern INDEX = Pattern.compile("\\d{1,18}");
  private static final Pattern QUERY = Pattern.compile("qid:\\d+");

  private final Lines lines;
  private final long width;

  /** A label, and the values by their columns. */
  public record Row(float label, SortedMap<Long, Float> features) {}

  /** Opens a file whose indices are less than {@code width}. */
  public LibSvmRows(Path file, long width) throws IOException {
    this.lines = new Lines(file, InputFile.MAX_LINE, ROW_LIKE.asPredicate());
    this.width = width;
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
    String[] words = SPACE.split(line, -1);
    float label = number("the label", words[0]);
    SortedMap<Long, Float> features = new TreeMap<>();
    int first = words.length > 1 && QUERY.matcher(words[1]).matches() ? 2 : 1;
    for (int i = first; i < words.length; i++) {
      int colon = words[i].indexOf(':');
      String digits = words[i].substring(0, Math.max(colon, 0));
      if (!INDEX.matcher(digits).matches()) {
        throw fault("expected index:value, not " + InputFile.quote(words[i]));
      }
      long index = Long.parseLong(digits);
      if (index >= width) {
        throw fault(
            "the index %s needs a width of at least %s, as indices count from 0, but it is %s"
                .formatted(index, index + 1, width));
      }
      if (features.put(index, number("the value", words[i].substring(colon + 1))) != null) {
        throw fault("the index " + index + " appears twice");
      }
    }
    return new Row(label, features);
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
}
