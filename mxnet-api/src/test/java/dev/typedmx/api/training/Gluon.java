package dev.typedmx.api.training;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Asks MXNet 2.0's Python for the numbers to compare with. */
final class Gluon {
  private Gluon() {}

  /** The numbers on each line that a script prints. */
  static Iterator<double[]> rows(String script) throws IOException, InterruptedException {
    Process python =
        new ProcessBuilder(System.getProperty("typedmx.python"), "-c", script)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    List<String> lines = python.inputReader(UTF_8).lines().toList();
    assertThat(python.waitFor()).isEqualTo(0);
    return lines.stream()
        .map(line -> Stream.of(line.split(" ")).mapToDouble(Double::parseDouble).toArray())
        .iterator();
  }
}
