package dev.typedmx.api.programs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.TestedLine;
import dev.typedmx.api.programs.route.Counts;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A slice of the tester's programs. */
final class ProgramsTest {
  @Test
  void programsGiveTheRightValuesAndGradientsOnEveryRoute() throws Exception {
    Counts counts = clean("--count=" + (TestedLine.IS_NEWEST ? 450 : 700));
    assertThat(counts.section(Counts.METHODS).size()).isAtLeast(300);
    assertThat(counts.get(Counts.TOTALS, "models fused")).isAtLeast(10);
    assertThat(counts.total(Counts.MOOT)).isLessThan(counts.total(Counts.COMPARED) / 50);
  }

  @Test
  @Tag("python")
  void theReferenceAgreesWithNumpy() throws Exception {
    String python = System.getProperty("typedmx.python", "python3");
    Counts counts = clean("--seed=2", "--count=600", "--routes=numpy", "--python=" + python);
    assertThat(counts.get(Counts.COMPARED, "numpy with NumPy")).isAtLeast(1500);
  }

  private static Counts clean(String... options) throws Exception {
    String[] line =
        Stream.concat(Stream.of(options), Stream.of("--shrink=3")).toArray(String[]::new);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Report report =
        Programs.run(Options.parse(line), Worker.class, new PrintStream(out, true, UTF_8));
    assertWithMessage("%s", out.toString(UTF_8)).that(report.isClean()).isTrue();
    return report.counts();
  }
}
