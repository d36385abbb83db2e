package dev.typedmx.internal.api.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The key and the offset of each record that an {@code .idx} file lists, in its order. */
public final class RecordIndex {
  private static final int MAX_LINE = 1 << 16;
  private static final Pattern ROW = Pattern.compile("(-?\\d{1,19})\\s+(\\d{1,19})");
  private static final Pattern ROW_LIKE = Pattern.compile("(?:\\S+\\s+|[^\\t]+\\t)(\\d{1,18})");

  private final long[] keys;
  private final long[] offsets;
  private final long[] sortedKeys;
  private final int[] positions;

  private RecordIndex(long[] keys, long[] offsets) {
    this.keys = keys;
    this.offsets = offsets;
    this.sortedKeys = keys.clone();
    Arrays.sort(sortedKeys);
    this.positions = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      positions[Arrays.binarySearch(sortedKeys, keys[i])] = i;
    }
  }

  /** Numbers records from 0. */
  public static RecordIndex of(long[] offsets) {
    return new RecordIndex(LongStream.range(0, offsets.length).toArray(), offsets);
  }

  /** Reads an index, of some or all of the records of {@code rec}, given by their starts. */
  public static RecordIndex read(Path idx, Path rec, long[] starts) throws IOException {
    long[] keys = new long[starts.length];
    long[] offsets = new long[starts.length];
    long[] numbers = new long[starts.length];
    BitSet listed = new BitSet();
    int count = 0;
    try (Lines lines = new Lines(idx, MAX_LINE, line -> isRowLike(line, starts))) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        long[] row = parse(line, lines);
        int record = Arrays.binarySearch(starts, row[1]);
        if (record < 0) {
          throw lines.fault("no record of " + rec + " starts at offset " + row[1]);
        }
        if (listed.get(record)) {
          throw lines.fault("the offset " + row[1] + " is listed twice");
        }
        listed.set(record);
        keys[count] = row[0];
        offsets[count] = row[1];
        numbers[count++] = lines.number();
      }
      String doubt = count < starts.length ? signOfCut(idx, rec, listed) : null;
      if (doubt != null) {
        throw lines.fault(
            "the index ends with %s of the %s records of %s, so it seems cut short. %s"
                .formatted(count, starts.length, rec, doubt));
      }
    }
    RecordIndex index = new RecordIndex(Arrays.copyOf(keys, count), Arrays.copyOf(offsets, count));
    for (int i = 0; i < count; i++) {
      int last = index.positionOf(keys[i]);
      if (last != i) {
        throw InputFile.atLine(
            idx, numbers[last], "the key " + keys[i] + " is also on line " + numbers[i]);
      }
    }
    return index;
  }

  /** A word and a record's offset are a row with a garbled key, and no title. */
  private static boolean isRowLike(String line, long[] starts) {
    Matcher row = ROW_LIKE.matcher(line);
    return row.matches() && Arrays.binarySearch(starts, Long.parseLong(row.group(1))) >= 0;
  }

  /** What to do about a partial index that looks cut; null if it looks like a chosen split. */
  private static @Nullable String signOfCut(Path idx, Path rec, BitSet listed) throws IOException {
    if (listed.isEmpty()) {
      return "Copy it again";
    }
    if (!InputFile.unendedLine(idx).isEmpty()) {
      return "If it is meant to list only some, end its last line";
    }
    // A writer lists records in their order, in an index that is named after their file.
    if (listed.length() == listed.cardinality() && stem(idx).equals(stem(rec))) {
      return "If it is meant to list only the first, give it a name of its own, such as part.idx";
    }
    return null;
  }

  private static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?i)(\\.(rec|idx|gz))+$", "");
  }

  private static long[] parse(String line, Lines lines) throws IOException {
    Matcher row = ROW.matcher(line);
    try {
      if (row.matches()) {
        return new long[] {Long.parseLong(row.group(1)), Long.parseLong(row.group(2))};
      }
    } catch (NumberFormatException e) {
      throw lines.fault("a number is too large in " + InputFile.quote(line));
    }
    throw lines.fault(
        "expected a whole number as the key, a tab and an offset, not " + InputFile.quote(line));
  }

  /** The number of records. */
  public int size() {
    return keys.length;
  }

  /** The key of the record at a position. */
  public long key(int position) {
    return keys[position];
  }

  /** The offset of the record at a position. */
  public long offset(int position) {
    return offsets[position];
  }

  /** The position of the record with a key, or -1. */
  public int positionOf(long key) {
    int found = Arrays.binarySearch(sortedKeys, key);
    return found < 0 ? -1 : positions[found];
  }
}
