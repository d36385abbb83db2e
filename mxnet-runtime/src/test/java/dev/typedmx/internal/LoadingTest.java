package dev.typedmx.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.internal.load.TestBundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoadingTest {
  enum Source {
    BUNDLED,
    PROPERTY
  }

  // One for the class, since each unpacking writes 230 MB.
  @TempDir static Path dir;

  @ParameterizedTest
  @EnumSource
  void nullChecksSurviveDuringAndAfterTheLoad(Source source) throws Exception {
    assertThat(start(source, LoadScenario.NULL_CHECKS).output()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void firstUseIsSilentInNumpyModeInUtf8AndRestrictsNoThread(Source source) throws Exception {
    Path library = TestBundle.file("libmxnet.so");
    FileTime modified = Files.getLastModifiedTime(library);

    assertThat(start(source, LoadScenario.FIRST_USE).output()).isEmpty();
    assertThat(Files.getLastModifiedTime(library)).isEqualTo(modified);
  }

  @ParameterizedTest
  @EnumSource
  void anExitWithQueuedWorkIsClean(Source source) throws Exception {
    assertThat(start(source, LoadScenario.EXIT_WITH_QUEUED_WORK).output()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aShutdownHookCanBeTheFirstToLoad(Source source) throws Exception {
    assertThat(start(source, LoadScenario.LOAD_DURING_SHUTDOWN).output()).isEqualTo("2");
  }

  @Test
  void twoClassLoadersShareTheLibrary() throws Exception {
    assertThat(start(Source.BUNDLED, LoadScenario.TWO_CLASS_LOADERS).output()).isEmpty();
  }

  @Test
  void twoProcessesUnpackAtOnceToOneFolder(@TempDir Path cache) throws Exception {
    ScenarioJvm first = ScenarioJvm.start(dir, LoadScenario.FIRST_USE, "-Dmxnet.cache=" + cache);
    ScenarioJvm second = ScenarioJvm.start(dir, LoadScenario.FIRST_USE, "-Dmxnet.cache=" + cache);

    assertThat(first.output() + second.output()).isEmpty();
    try (Stream<Path> files = Files.walk(cache)) {
      assertThat(files.filter(Files::isRegularFile).map(f -> f.getFileName().toString()).toList())
          .containsExactly(".lock", "libmxnet.so", "libgfortran.so.5");
    }
  }

  private static ScenarioJvm start(Source source, LoadScenario scenario) throws Exception {
    String library = source == Source.BUNDLED ? " " : TestBundle.file("libmxnet.so").toString();
    return ScenarioJvm.start(dir, scenario, "-Dmxnet.cache=cache", "-Dmxnet.library=" + library);
  }
}
