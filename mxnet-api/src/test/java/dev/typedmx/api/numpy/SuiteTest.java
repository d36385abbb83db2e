package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.api.numpy.SuiteVerdict.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A slice of {@link SuiteReplay}. */
final class SuiteTest {
  @Test
  @Tag("python")
  void theCallsOfNumpysOwnTestsAreAnswered(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path file = folder.resolve("calls.jsonl");
    SuiteReplay.record(
        file,
        List.of(
            "lib/tests/test_shape_base.py",
            "lib/tests/test_twodim_base.py",
            "lib/tests/test_function_base.py::TestInterp",
            "lib/tests/test_index_tricks.py::TestRavelUnravelIndex",
            "core/tests/test_numeric.py::TestLikeFuncs",
            "core/tests/test_umath.py::TestRationalFunctions"));
    List<SuiteVerdict> verdicts = SuiteReplay.replay(file, List.of());

    assertThat(verdicts.size()).isAtLeast(500);
    assertThat(of(verdicts, Kind.WRONG)).isEmpty();
    assertThat(of(verdicts, Kind.THROWS)).isEmpty();
    assertThat(of(verdicts, Kind.CANNOT_BE_WRITTEN).size()).isAtMost(verdicts.size() * 3 / 100);
  }

  @Test
  void eachVerdictCanBeReached() {
    String x = "{name: x, unset: false, spellings: ['int32(1) 4']}";
    String unknown = "{name: flavour, unset: false, spellings: [1]}";

    assertThat(verdict("negative", x, "int32(1) -4")).isEqualTo(Kind.RIGHT);
    assertThat(verdict("sqrt", x, "float64(1) 2")).isEqualTo(Kind.RIGHT_IN_ANOTHER_DTYPE);
    assertThat(verdict("sqrt", x, "float64(1) 2.001")).isEqualTo(Kind.WRONG);
    assertThat(verdict("negative", x, "int64(1) -4")).isEqualTo(Kind.WRONG);
    assertThat(verdict("negative", x, "int32() -4")).isEqualTo(Kind.WRONG);
    assertThat(verdict("linalg.det", x, "float64() 4")).isEqualTo(Kind.THROWS);
    assertThat(verdict("negative", x + "," + unknown, "int32(1) -4"))
        .isEqualTo(Kind.CANNOT_BE_WRITTEN);
  }

  private static Kind verdict(String name, String parameters, String result) {
    String line = "{test: t, call: '%s', elementwise: true, parameters: [%s], result: '%s'}";
    return SuiteVerdict.of(SuiteCall.parse(line.formatted(name, parameters, result))).kind();
  }

  private static List<SuiteVerdict> of(List<SuiteVerdict> verdicts, Kind kind) {
    return verdicts.stream().filter(verdict -> verdict.kind() == kind).toList();
  }
}
