package dev.typedmx.api;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Files that other people's tools wrote, which the repository does not hold. */
public final class RealFiles {
  // Tests run in the module's folder, one below the checkout.
  public static final Path FILES =
      Path.of(System.getProperty("typedmx.shared", "../../shared"), "cases", "files");

  private RealFiles() {}

  /** Skips a test where they are absent. */
  public static void assumePresent() {
    assumeTrue(Files.isDirectory(FILES), "No files in " + FILES + "; set -Dtypedmx.shared");
  }
}
