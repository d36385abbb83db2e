package dev.typedmx.spi;

import dev.typedmx.internal.value.NumberText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Builds parameter lists and their texts one step at a time, and remembers recent steps, so that a
 * call that is made again neither allocates nor parses anything for its parameters.
 *
 * <p>The tables need no lock: a step is immutable, and one that is lost is only made again.
 */
final class Recent {
  private static final int SLOTS = 1024;
  // What the tables keep alive stays small.
  private static final int LONGEST_TEXT = 64;

  private static final @Nullable Put[] PUTS = new Put[SLOTS];
  private static final @Nullable Append[] APPENDS = new Append[SLOTS];
  private static final @Nullable Reading[] READINGS = new Reading[SLOTS];

  private Recent() {}

  @SuppressWarnings("ArrayRecordComponent") // Lists are told apart by identity, and never change.
  private record Put(Object[] before, String key, Object value, Object[] after) {}

  private record Append(String before, long number, String after) {}

  @SuppressWarnings("ArrayRecordComponent") // The numbers never change.
  private record Reading(String text, double[] numbers) {}

  /** Keys and values in turn, with one set. Neither list may be changed afterwards. */
  static Object[] put(Object[] entries, String key, Object value) {
    int slot =
        slot((System.identityHashCode(entries) * 31 + key.hashCode()) * 31 + value.hashCode());
    Put known = PUTS[slot];
    if (known != null
        && known.before == entries
        && known.key.equals(key)
        && known.value.equals(value)) {
      return known.after;
    }
    int at = 0;
    while (at < entries.length && !entries[at].equals(key)) {
      at += 2;
    }
    Object[] after = Arrays.copyOf(entries, Math.max(entries.length, at + 2));
    after[at] = key;
    after[at + 1] = value;
    if (isSmall(entries) && isSmall(after)) {
      PUTS[slot] = new Put(entries, key, value, after);
    }
    return after;
  }

  /** The text of an integer. */
  static String text(long number) {
    return append("", number);
  }

  /** The text of a tuple with one more entry; or, from an empty text, the bare number. */
  static String append(String tuple, long number) {
    int slot = slot(tuple.hashCode() * 31 + Long.hashCode(number));
    Append known = APPENDS[slot];
    if (known != null && known.number == number && known.before.equals(tuple)) {
      return known.after;
    }
    String after = Long.toString(number);
    if (!tuple.isEmpty()) {
      StringBuilder longer = new StringBuilder().append(tuple, 0, tuple.length() - 1);
      after = longer.append(tuple.equals("()") ? "" : ",").append(after).append(')').toString();
    }
    APPENDS[slot] = new Append(tuple, number, after);
    return after;
  }

  /** The numbers in a text, for a guard. They may not be changed. */
  static double[] numbers(String text) {
    int slot = slot(text.hashCode());
    Reading known = READINGS[slot];
    if (known != null && known.text.equals(text)) {
      return known.numbers;
    }
    double[] numbers = NumberText.all(text);
    if (text.length() <= LONGEST_TEXT) {
      READINGS[slot] = new Reading(text, numbers);
    }
    return numbers;
  }

  private static boolean isSmall(Object[] entries) {
    for (Object entry : entries) {
      if (entry instanceof String text && text.length() > LONGEST_TEXT) {
        return false;
      }
    }
    return true;
  }

  private static int slot(int hash) {
    return ((hash * 0x9E3779B9) >>> 16) % SLOTS;
  }
}
