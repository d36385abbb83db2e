package dev.typedmx.benchmarks;

import java.nio.file.Path;

/** What every side starts from. The C and Python sides have the same definitions. */
public final class Inputs {
  /** How many tiny calls are queued before a side waits for them. */
  public static final int CALLS = 1000;

  private Inputs() {}

  /** Values that every side can make exactly. */
  public static float[] values(long count) {
    float[] values = new float[Math.toIntExact(count)];
    for (int i = 0; i < values.length; i++) {
      values[i] = (i * 7 % 13 - 6) / 8f;
    }
    return values;
  }

  /** One of the files that the driver prepares, in the working folder. */
  public static Path file(String name) {
    return Path.of(name).toAbsolutePath();
  }
}
