package dev.typedmx.internal.value;

import java.util.regex.Pattern;

/**
 * Reads numbers from a parameter's text, in the library's spellings. A tuple, nested or not, is the
 * row of its numbers, and one number is a tuple of one.
 */
public final class NumberText {
  private static final Pattern ENTRY = Pattern.compile("[^\\x00- ,()\\[\\]]+");
  private static final Pattern NONE = Pattern.compile("[\\x00- ()\\[\\]]*None[^,]*");

  private NumberText() {}

  /** A boolean is 0 or 1, and what is no number is NaN. */
  public static double[] all(String text) {
    return ENTRY.matcher(text).results().mapToDouble(entry -> read(entry.group())).toArray();
  }

  public static boolean isNone(String text) {
    return text.equals("None") || (text.contains("None") && NONE.matcher(text).matches());
  }

  private static double read(String entry) {
    if (entry.equalsIgnoreCase("true") || entry.equalsIgnoreCase("false")) {
      return Boolean.parseBoolean(entry) ? 1 : 0;
    }
    try {
      return Double.parseDouble(entry.replaceFirst("L$", "").replaceFirst("(?i)inf.*", "Infinity"));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
