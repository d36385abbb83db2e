package dev.typedmx.examples.serving;

import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What the server holds. Between requests, the first two are the model's alone.
 *
 * @param liveBytes of all open arrays
 * @param liveHandles open arrays, models and other native objects
 * @param residentBytes of the whole process, with the Java heap and the library's caches
 */
record Memory(long liveBytes, long liveHandles, long residentBytes) {
  static Memory now() throws IOException {
    long kibibytes =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
            .sum();
    return new Memory(MX.liveBytes(), MX.liveHandles(), kibibytes << 10);
  }

  String json() {
    return "{\"liveBytes\": %s, \"liveHandles\": %s, \"residentBytes\": %s}"
        .formatted(liveBytes, liveHandles, residentBytes);
  }
}
