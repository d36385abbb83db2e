package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.api.TestedLine;
import dev.typedmx.api.numpy.SuiteVerdict.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A slice of {@link SuiteReplay}. */
final class SuiteTest {
  /** The other files spend most of their time on calls that are left out, or all of one kind. */
  private static final List<String> QUICK_FILES =
      List.of(
          "core/tests/test_function_base.py",
          "core/tests/test_half.py",
          "core/tests/test_numeric.py",
          "core/tests/test_shape_base.py",
          "core/tests/test_ufunc.py",
          "core/tests/test_umath.py",
          "lib/tests/test_arraypad.py",
          "lib/tests/test_arraysetops.py",
          "lib/tests/test_function_base.py",
          "lib/tests/test_histograms.py",
          "lib/tests/test_index_tricks.py",
          "lib/tests/test_nanfunctions.py",
          "lib/tests/test_shape_base.py",
          "lib/tests/test_stride_tricks.py",
          "lib/tests/test_twodim_base.py",
          "lib/tests/test_type_check.py",
          "linalg/tests/test_regression.py");

  /** The tests that make a call which throws, one entry for each call. */
  private static final List<String> REFUSED =
      List.of(
          "test_api",
          "test_scalar_q",
          "test_large_concatenate_axis_None",
          "test_ldexp_overflow",
          "test_out_broadcasts",
          "test_rint_big_int");

  @Test
  @Tag("python")
  void theCallsOfNumpysOwnTestsAreAnswered(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path file = folder.resolve("calls.jsonl");
    SuiteReplay.record(file, QUICK_FILES);
    List<SuiteVerdict> verdicts = SuiteReplay.replay(file, List.of());
    SuiteReplay.printCounts(verdicts);

    assertThat(verdicts.size()).isAtLeast(TestedLine.IS_NEWEST ? 8_000 : 6_400);
    assertThat(of(verdicts, Kind.WRONG)).isEmpty();
    assertThat(of(verdicts, Kind.UNDETERMINED)).isEmpty();
    assertThat(
            of(verdicts, Kind.THROWS).stream().map(verdict -> verdict.call().testName()).toList())
        .containsExactlyElementsIn(REFUSED);
    assertThat(of(verdicts, Kind.CANNOT_BE_WRITTEN).size())
        .isAtMost(TestedLine.IS_NEWEST ? 83 : 78);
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
