package dev.typedmx.internal.api.arrays;

/** What one file may ask for. The figures are in docs/limits.md. */
final class Limits {
  static final int ARRAYS = 1_000_000;
  static final int AXES = 64;
  static final int NAME_BYTES = 65_000;
  static final int HEADER_BYTES = 1 << 20;

  private static final long FREE_BYTES = 1L << 30;
  private static final int EXPANSION = 100;

  private final long allowed;
  private long claimed;

  Limits(long fileSize) {
    allowed = Math.max(FREE_BYTES, EXPANSION * fileSize);
  }

  /** Counts bytes that the file stands for, but need not hold. */
  void claim(long bytes) throws MalformedException {
    if (bytes < 0 || bytes > allowed - claimed) {
      throw new MalformedException(
          "it would expand to more than the limit of "
              + allowed
              + " bytes (1 GiB, or "
              + EXPANSION
              + " times its size if that is more). If you trust it, save it without compression");
    }
    claimed += bytes;
  }

  /** A count from a file, in which a negative one is a huge one without a sign. */
  static int atMost(int limit, long count, String things) throws MalformedException {
    if (count < 0 || count > limit) {
      throw new MalformedException(
          "it claims "
              + Long.toUnsignedString(count)
              + " "
              + things
              + ", and the limit is "
              + limit);
    }
    return (int) count;
  }
}
