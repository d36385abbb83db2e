package dev.typedmx.internal;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A child JVM that runs a {@link LoadScenario}, in the C locale. */
record ScenarioJvm(Process process, Path out, Path err) {
  static ScenarioJvm start(Path dir, LoadScenario scenario, String... options) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(options));
    command.addAll(List.of(LoadScenario.class.getName(), scenario.name()));
    Path out = Files.createTempFile(dir, "out", ".txt");
    Path err = Files.createTempFile(dir, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
    builder.redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("LC_ALL", "C");
    // The launcher announces these on stderr.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return new ScenarioJvm(builder.start(), out, err);
  }

  /** Waits for an exit with status 0 and nothing on stderr, and returns stdout. */
  String output() throws IOException, InterruptedException {
    try {
      assertWithMessage("the JVM ended").that(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String output = Files.readString(out);
    assertWithMessage("stderr").that(Files.readString(err)).isEmpty();
    assertWithMessage("status, after: %s", output).that(process.exitValue()).isEqualTo(0);
    return output;
  }
}
