package dev.typedmx.wheel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Downloads with the first of some commands that works, so pip's own settings choose the index. */
record Pip(List<List<String>> commands) {
  static Pip onPath() {
    return new Pip(List.of(List.of("pip"), List.of("pip3"), List.of("python3", "-m", "pip")));
  }

  /** Returns the wheel, downloaded into a folder and not yet checked. */
  Path download(Wheel wheel, Path folder) throws IOException, InterruptedException {
    Path file = folder.resolve(wheel.fileName());
    Set<String> tried = new HashSet<>();
    StringBuilder failures = new StringBuilder();
    for (List<String> command : commands) {
      Run version = run(command, List.of("--version"));
      // The commands are often one pip, which would only fail the same way again.
      if (version.succeeded && tried.add(version.output)) {
        Run download = run(command, downloadArguments(wheel, folder));
        if (download.succeeded && Files.isRegularFile(file)) {
          return file;
        }
        failures.append("\n%s said:\n%s\n".formatted(String.join(" ", command), download.output));
      }
    }
    if (tried.isEmpty()) {
      throw new IOException(
          ("The build needs pip to fetch %s, and found none (tried %s). Install it: the package is"
                  + " python3-pip on Debian, Ubuntu and RHEL.")
              .formatted(
                  wheel.fileName(),
                  commands.stream().map(c -> String.join(" ", c)).collect(joining(", "))));
    }
    throw new IOException(
        "pip could not fetch %s.%sCheck the network and pip's index (pip config list)."
            .formatted(wheel.fileName(), failures));
  }

  // With the target spelled out, neither this machine nor its Python affects the choice of file.
  private static List<String> downloadArguments(Wheel wheel, Path folder) {
    return List.of(
        "download",
        "--disable-pip-version-check",
        "--no-deps",
        "--only-binary=:all:",
        "--python-version=38",
        "--platform=" + wheel.tag(),
        "--dest=" + folder,
        wheel.requirement());
  }

  private static Run run(List<String> command, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> line = new ArrayList<>(command);
    line.addAll(arguments);
    Process process;
    try {
      process = new ProcessBuilder(line).redirectErrorStream(true).start();
    } catch (IOException notInstalled) {
      return new Run(false, notInstalled.toString());
    }
    process.getOutputStream().close(); // A prompt for a password must fail, not hang.
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    return new Run(process.waitFor() == 0, output);
  }

  private record Run(boolean succeeded, String output) {}
}
