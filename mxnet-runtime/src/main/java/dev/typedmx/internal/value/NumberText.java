package dev.typedmx.internal.value;

/**
 * Reads numbers from a parameter's text, in the library's spellings. A tuple, nested or not, is the
 * row of its numbers, and one number is a tuple of one.
 */
public final class NumberText {
  private NumberText() {}

  /** Where the first entry at or after a position starts; the text's length if there is none. */
  public static int start(String text, int from) {
    int at = from;
    while (at < text.length() && separates(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** Where the entry after this one starts. */
  private static int next(String text, int start) {
    return start(text, end(text, start));
  }

  public static double[] all(String text) {
    double[] numbers = new double[count(text)];
    for (int i = 0, at = start(text, 0); i < numbers.length; i++, at = next(text, at)) {
      numbers[i] = read(text, at);
    }
    return numbers;
  }

  private static int count(String text) {
    int count = 0;
    for (int at = start(text, 0); at < text.length(); at = next(text, at)) {
      count++;
    }
    return count;
  }

  public static boolean isNone(String text) {
    int start = start(text, 0);
    return text.startsWith("None", start) && text.lastIndexOf(',') < 0;
  }

  /** The entry that starts here: 0 or 1 for a boolean, and NaN for what is no number. */
  public static double read(String text, int start) {
    int end = end(text, start);
    if (end - start == 4 && text.regionMatches(true, start, "true", 0, 4)) {
      return 1;
    }
    if (end - start == 5 && text.regionMatches(true, start, "false", 0, 5)) {
      return 0;
    }
    if (end > start && text.charAt(end - 1) == 'L') {
      end--;
    }
    boolean negative = text.startsWith("-", start);
    int digits = negative || text.startsWith("+", start) ? start + 1 : start;
    int at = digits;
    double whole = 0;
    for (; at < end && text.charAt(at) >= '0' && text.charAt(at) <= '9'; at++) {
      whole = 10 * whole + (text.charAt(at) - '0');
    }
    double magnitude;
    if (at == end && at > digits) {
      magnitude = whole;
    } else if (text.regionMatches(true, digits, "inf", 0, 3)) {
      magnitude = Double.POSITIVE_INFINITY;
    } else {
      magnitude = fraction(text, digits, end);
    }
    return negative ? -magnitude : magnitude;
  }

  private static double fraction(String text, int start, int end) {
    try {
      return Double.parseDouble(text.substring(start, end));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  private static int end(String text, int start) {
    int at = start;
    while (at < text.length() && !separates(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean separates(char c) {
    return c <= ' ' || c == ',' || c == '(' || c == ')' || c == '[' || c == ']';
  }
}
