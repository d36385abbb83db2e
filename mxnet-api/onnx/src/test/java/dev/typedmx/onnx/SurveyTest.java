package dev.typedmx.onnx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.api.programs.route.ProgramModels;
import dev.typedmx.api.sizes.Subjects;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Slices of the survey: nothing that exports is wrong, and most does export. */
final class SurveyTest {
  @TempDir Path folder;

  @Test
  void aRecordedCallOfEachOperatorAsAGraphOfOneNode() throws IOException {
    Survey survey = new Survey(folder);
    survey.calls(".*", 1);

    assertThat(survey.tally.wrong).isEmpty();
    assertThat(survey.tally.fixed.share()).isAtLeast(0.7);
    assertThat(survey.tally.free.share()).isAtLeast(0.95);
  }

  @Test
  void theTestersPrograms() throws IOException {
    Survey survey = new Survey(folder);
    survey.programs(1, 40);

    assertThat(survey.tally.wrong).isEmpty();
    assertThat(survey.tally.fixed.share()).isAtLeast(0.8);
  }

  @Test
  void tracedIndexing() throws IOException {
    assumeTrue(ProgramModels.canTrace(), "1.9.1 cannot trace");
    Survey survey = new Survey(folder);
    survey.traces(Subjects.of("forms", "get"));

    assertThat(survey.tally.wrong).isEmpty();
    assertThat(survey.tally.fixed.refusals).isEmpty();
    assertThat(survey.tally.free.refusals).isEmpty();
    assertThat(survey.tally.free.exported).isAtLeast(40);
  }

  /** The others draw random numbers. */
  @Test
  void pythonsExports() throws IOException {
    Survey survey = new Survey(folder);
    try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/exports.zip"))) {
      survey.exports(zip.getPath("/"), "(?!normal-|multinomial-).*");
    }

    assertThat(survey.tally.wrong).isEmpty();
    assertThat(survey.tally.fixed.refusals).isEmpty();
    assertThat(survey.tally.fixed.exported).isAtLeast(7);
  }
}
