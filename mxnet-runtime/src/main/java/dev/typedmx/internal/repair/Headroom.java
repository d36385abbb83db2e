package dev.typedmx.internal.repair;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How much more memory this process can touch before Linux kills something. The root holds {@code
 * proc} and {@code sys}.
 */
record Headroom(Path root) {
  private static final long UNLIMITED = 1L << 61;

  /** What a version of control groups calls its folder, its files and its statistics. */
  private record Controller(String folder, String limit, String usage, String prefix) {}

  private static final Controller V1 =
      new Controller(
          "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_");
  private static final Controller V2 =
      new Controller("sys/fs/cgroup", "memory.max", "memory.current", "");

  /** Errs on the large side: all swap and all cached files count as free. */
  long bytes() {
    String machine = text(root.resolve("proc/meminfo"));
    long least = 1024 * number(machine, "MemAvailable:").orElse(UNLIMITED / 1024);
    for (String line : text(root.resolve("proc/self/cgroup")).lines().toList()) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && (fields[1].isEmpty() || fields[1].contains("memory"))) {
        least = Math.min(least, inGroup(fields[1].isEmpty() ? V2 : V1, fields[2]));
      }
    }
    return least + 1024 * number(machine, "SwapFree:").orElse(0);
  }

  // Every ancestor's limit holds too. A container sees its own group at the top.
  private long inGroup(Controller controller, String group) {
    Path top = root.resolve(controller.folder);
    long least = UNLIMITED;
    for (Path folder = Path.of(top + group).normalize();
        folder != null && folder.startsWith(top);
        folder = folder.getParent()) {
      long limit = number(text(folder.resolve(controller.limit)), "").orElse(UNLIMITED);
      if (limit < UNLIMITED) {
        String statistics = text(folder.resolve("memory.stat"));
        long needed =
            number(text(folder.resolve(controller.usage)), "").orElse(0)
                - number(statistics, controller.prefix + "active_file").orElse(0)
                - number(statistics, controller.prefix + "inactive_file").orElse(0);
        least = Math.min(least, limit - needed);
      }
    }
    return least;
  }

  /** A number too long to match is how the first version says "no limit". */
  private static OptionalLong number(String text, String label) {
    Matcher line = Pattern.compile("(?m)^" + label + " *(\\d{1,18})\\b").matcher(text);
    return line.find() ? OptionalLong.of(Long.parseLong(line.group(1))) : OptionalLong.empty();
  }

  private static String text(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException absent) {
      return "";
    }
  }
}
