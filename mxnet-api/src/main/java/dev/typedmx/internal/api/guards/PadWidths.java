package dev.typedmx.internal.api.guards;

import java.util.regex.Pattern;

/** Checks the nesting of the widths of a padding, which a rule sees only as a flat list. */
public final class PadWidths {
  private static final Pattern OF_VECTOR = tupleOf("\\d+L?,?");
  private static final Pattern OF_ARRAY = tupleOf("\\d+L?,\\d+L?,?");

  private PadWidths() {}

  /** Whether each item is a pair; for a vector, the library wants two tuples of one. */
  public static boolean arePairs(String widths, double ndim) {
    return (ndim == 1 ? OF_VECTOR : OF_ARRAY).matcher(widths.replaceAll("\\s", "")).matches();
  }

  private static Pattern tupleOf(String item) {
    return Pattern.compile("[(\\[](?:[(\\[]" + item + "[)\\]],?)*+[)\\]]");
  }
}
