package dev.typedmx.internal.api.guards;

/** Tells which pairs of dtypes the library's NumPy arithmetic can mix. */
public final class Dtypes {
  private Dtypes() {}

  /**
   * Whether it can. To promote two integers to a third dtype it writes past its workspace, and it
   * has no code for bfloat16 beside another dtype.
   */
  public static boolean mix(String a, String b) {
    return !clash(a, b) && !clash(b, a);
  }

  private static boolean clash(String a, String b) {
    return (a.equals("bfloat16") && !b.equals(a))
        || (a.startsWith("uint") && b.startsWith("int") && bits(a) >= bits(b));
  }

  private static int bits(String integer) {
    return Integer.parseInt(integer, integer.indexOf('t') + 1, integer.length(), 10);
  }
}
