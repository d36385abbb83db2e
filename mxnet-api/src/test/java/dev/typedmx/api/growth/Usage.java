package dev.typedmx.api.growth;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Structure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What this process has used. */
public final class Usage {
  private Usage() {}

  static long residentMegabytes() {
    return field("/proc/self/statm", 1) / 256; // Pages of 4 KB.
  }

  /** How many pages it has touched for the first time. */
  static long pageFaults() {
    return field("/proc/self/stat", 9);
  }

  private static long field(String file, int position) {
    try {
      return Long.parseLong(Files.readString(Path.of(file)).split(" ", -1)[position]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The processor time of all its threads. */
  static long nanos() {
    long[] time = new long[2];
    NativeLibrary.getProcess().getFunction("clock_gettime").invokeInt(new Object[] {2, time});
    return time[0] * 1_000_000_000 + time[1];
  }

  /** The bytes that malloc has given out. It wraps around, so only differences count. */
  static int allocatedBytes() {
    Mallinfo info =
        (Mallinfo)
            NativeLibrary.getProcess()
                .getFunction("mallinfo")
                .invoke(Mallinfo.class, new Object[0]);
    return info.counts[4] + info.counts[7];
  }

  /** Its fifth count is of mapped blocks, and its eighth of the rest. */
  @Structure.FieldOrder("counts")
  public static final class Mallinfo extends Structure implements Structure.ByValue {
    public int[] counts = new int[10];
  }
}
