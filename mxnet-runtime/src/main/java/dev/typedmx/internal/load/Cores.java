package dev.typedmx.internal.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * How many threads are worth running at once.
 *
 * @param assumed what the library takes: half the processors, as if all were hyper-threads
 * @param real the physical cores that this process may run on, within its container's limit
 */
public record Cores(int assumed, int real) {
  private static final String ALLOWED = "Cpus_allowed_list:";

  public static Cores ofThisProcess() {
    return read(Path.of("/"), Runtime.getRuntime().availableProcessors());
  }

  /** Where Linux does not tell, the library's assumption stands. */
  static Cores read(Path root, int limit) {
    try {
      String status = Files.readString(root.resolve("proc/self/status"));
      int start = status.indexOf(ALLOWED) + ALLOWED.length();
      int processors = 0;
      Set<String> cores = new HashSet<>();
      for (String range : status.substring(start, status.indexOf('\n', start)).split(",", -1)) {
        String[] ends = range.strip().split("-", -1);
        int last = Integer.parseInt(ends[ends.length - 1]);
        for (int cpu = Integer.parseInt(ends[0]); cpu <= last; cpu++) {
          Path topology = root.resolve("sys/devices/system/cpu/cpu" + cpu + "/topology");
          // The list can name processors that are not plugged in.
          if (Files.exists(topology)) {
            processors++;
            cores.add(Files.readString(topology.resolve("thread_siblings_list")));
          }
        }
      }
      return new Cores(Math.max(1, processors / 2), Math.max(1, Math.min(cores.size(), limit)));
    } catch (IOException | NumberFormatException | IndexOutOfBoundsException e) {
      return new Cores(1, 1);
    }
  }
}
