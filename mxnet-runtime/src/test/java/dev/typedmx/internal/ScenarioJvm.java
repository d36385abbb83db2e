package dev.typedmx.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A child JVM in the C locale. A scenario is a constant of an enum whose {@code main} runs it. The
 * child has this JVM's {@code mxnet} properties, unless an option sets them.
 */
public record ScenarioJvm(Process process, Path out, Path err) {
  public static ScenarioJvm start(Path dir, Enum<?> scenario, String... options)
      throws IOException {
    return start(List.of(), dir, scenario, options);
  }

  /**
   * Starts it after a shell command has changed mounts that only it will see. The test is skipped
   * on a machine that does not allow this.
   */
  public static ScenarioJvm startWithMounts(
      String mounts, Path dir, Enum<?> scenario, String... options) throws Exception {
    List<String> shell =
        List.of(
            "unshare", "--map-root-user", "--mount", "sh", "-ec", mounts + "; exec \"$@\"", "sh");
    assumeTrue(succeeds(shell, dir), "This machine gives a process no mounts of its own");
    return start(shell, dir, scenario, options);
  }

  /** Starts it through another program, such as a shell that sets limits. */
  public static ScenarioJvm start(
      List<String> launcher, Path dir, Enum<?> scenario, String... options) throws IOException {
    List<String> command = new ArrayList<>(launcher);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    for (String key : List.of("mxnet.library", "mxnet.cache")) {
      command.add("-D" + key + "=" + System.getProperty(key, ""));
    }
    command.addAll(List.of(options));
    command.addAll(List.of(scenario.getDeclaringClass().getName(), scenario.name()));
    Path out = Files.createTempFile(dir, "out", ".txt");
    Path err = Files.createTempFile(dir, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
    builder.redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("LC_ALL", "C");
    // The launcher announces the first three on stderr.
    builder
        .environment()
        .keySet()
        .removeAll(
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "XDG_CACHE_HOME"));
    return new ScenarioJvm(builder.start(), out, err);
  }

  private static boolean succeeds(List<String> command, Path dir) throws InterruptedException {
    try {
      return new ProcessBuilder(command).directory(dir.toFile()).start().waitFor() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }

  /** Waits for an exit with status 0 and nothing on stderr, and returns stdout. */
  public String output() throws IOException, InterruptedException {
    return output(0);
  }

  public String output(int status) throws IOException, InterruptedException {
    try {
      assertWithMessage("the JVM ended").that(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String output = Files.readString(out);
    assertWithMessage("stderr").that(Files.readString(err)).isEmpty();
    assertWithMessage("status, after: %s", output).that(process.exitValue()).isEqualTo(status);
    return output;
  }
}
