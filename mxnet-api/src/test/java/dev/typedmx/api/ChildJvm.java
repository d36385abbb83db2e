package dev.typedmx.api;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a main class in a JVM of its own, on the tests' class path and library. */
public final class ChildJvm {
  private ChildJvm() {}

  /**
   * What it printed. It must exit with status 0. The folder is its working one, and on its path.
   */
  public static String run(Path folder, Map<String, String> environment, String... optionsAndMain)
      throws IOException, InterruptedException {
    return run(Path.of(System.getProperty("java.home")), folder, environment, optionsAndMain);
  }

  /** The same, on the JDK with this home. */
  public static String run(
      Path jdk, Path folder, Map<String, String> environment, String... optionsAndMain)
      throws IOException, InterruptedException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(joining(File.pathSeparator, folder + File.pathSeparator, ""));
    List<String> command = new ArrayList<>();
    command.add(jdk.resolve("bin/java").toString());
    command.addAll(
        List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1", "-cp", classPath));
    for (String key : List.of("mxnet.library", "mxnet.cache")) {
      command.add("-D" + key + "=" + System.getProperty(key, ""));
    }
    command.addAll(List.of(optionsAndMain));
    Path log = Files.createTempFile(folder, "output", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // The first would outrank any locale that a test sets; the launcher announces the others.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("LC_ALL", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertWithMessage("the JVM ends").that(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String output = Files.readString(log);
    assertWithMessage("status, after: %s", output).that(process.exitValue()).isEqualTo(0);
    return output;
  }
}
