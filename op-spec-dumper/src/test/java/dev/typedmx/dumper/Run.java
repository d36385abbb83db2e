package dev.typedmx.dumper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the command did in a JVM of its own. */
record Run(int exitCode, String out, String err) {
  private static Run plain;

  /** One run with no arguments, shared by the tests. */
  static synchronized Run plain() {
    if (plain == null) {
      plain = of();
    }
    return plain;
  }

  static Run of(String... args) {
    return in(Path.of("."), List.of(), args);
  }

  static Run in(Path folder, List<String> jvmFlags, String... args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    System.getProperties().stringPropertyNames().stream()
        .filter(key -> key.startsWith("mxnet."))
        .forEach(key -> command.add("-D" + key + "=" + System.getProperty(key)));
    command.addAll(jvmFlags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(args));
    try {
      Path err = Files.createTempFile("dumper", ".err");
      try {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        // The launcher announces these on standard error.
        builder.environment().keySet().removeIf(key -> key.matches(".*JAVA.*_OPTIONS"));
        Process process = builder.redirectError(err.toFile()).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.onExit().join().exitValue(), out, Files.readString(err));
      } finally {
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Spec spec() {
    if (exitCode != 0) {
      throw new AssertionError(err);
    }
    return new Gson().fromJson(out, Spec.class);
  }
}
