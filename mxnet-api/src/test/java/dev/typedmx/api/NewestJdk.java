package dev.typedmx.api;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a JDK for what this one may be too old to run. */
public final class NewestJdk {
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d+)");

  private NewestJdk() {}

  /** The home of the newest among this JDK and those beside it. If too old, the test is skipped. */
  public static Path atLeast(int version) throws IOException {
    Path current = Path.of(System.getProperty("java.home"));
    try (Stream<Path> homes = Files.list(current.getParent())) {
      Path newest = homes.max(Comparator.comparingInt(NewestJdk::version)).orElse(current);
      assumeTrue(version(newest) >= version, "No JDK " + version + " or later beside " + current);
      return newest;
    }
  }

  private static int version(Path home) {
    try {
      Matcher line = VERSION.matcher(Files.readString(home.resolve("release")));
      return line.find() && Files.isExecutable(home.resolve("bin/java"))
          ? Integer.parseInt(line.group(1))
          : 0;
    } catch (IOException noJdk) {
      return 0;
    }
  }
}
