package dev.typedmx.api.growth;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Slices of this package's commands. */
final class GrowthTest {
  @TempDir Path folder;

  @Test
  void aModelLevelsOffOverManySizes() throws Exception {
    Map<String, Long> figures = figures(run(Sizes.class, "model", "1", "15", "200"));

    assertThat(figures.get("MB after round 3") - figures.get("MB after round 1")).isAtMost(50);
  }

  @Test
  void trainingOnSeveralThreadsLevelsOffAndThenKeepsWhatOneSizeNeeds() throws Exception {
    Map<String, Long> figures = figures(run(Sizes.class, "training", "2", "4", "160"));

    assertThat(figures.get("MB after round 3") - figures.get("MB after round 1")).isAtMost(100);
    // Its kernels exceed a cache's budget. To make them again would touch 8,000 pages.
    assertThat(figures.get("page faults at one size")).isAtMost(TestedLine.IS_NEWEST ? 500 : 8000);
  }

  @Test
  void noKindOfLateFailureKeepsItsArrays() throws Exception {
    Map<String, Long> kilobytes = figures(run(LateFailures.class));

    assertThat(kilobytes).hasSize(9);
    kilobytes.forEach((kind, kept) -> assertWithMessage(kind).that(kept).isAtMost(1024));
  }

  @Test
  void repeatedCallsDoNotGrow() throws Exception {
    String cases = Path.of("src/test/resources/operator-cases").toAbsolutePath().toString();

    assertThat(run(Repeats.class, cases, ".*transpose|.*concat|softmax|LRN"))
        .containsMatch("\\d\\d calls repeated, 0 grow");
  }

  @Test
  void aCallThatKeepsAnArrayIsFound() {
    try (MX mx = MX.open()) {
      assertThat(Repeats.growth(mx, scope -> scope.array(new float[1]))).isPresent();
    }
  }

  private String run(Class<?> main, String... arguments) throws Exception {
    // A heap that is resident from the start keeps the JVM's own growth out of the figures.
    List<String> command =
        new ArrayList<>(List.of("-Xms96m", "-Xmx96m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC"));
    command.add(main.getName());
    command.addAll(List.of(arguments));
    return ChildJvm.run(folder, Map.of(), command.toArray(String[]::new));
  }

  private static Map<String, Long> figures(String output) {
    return output
        .lines()
        .filter(line -> line.matches(".*: -?\\d+"))
        .map(line -> line.split(": ", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> Long.valueOf(pair[1])));
  }
}
