package dev.typedmx.internal.c;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.internal.ScenarioJvm;
import dev.typedmx.internal.load.TestBundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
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

  private static final String BUNDLED = "-Dmxnet.library=";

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
  void aShutdownHookCanBeTheFirstToLoad(Source source) throws Exception {
    assertThat(start(source, LoadScenario.LOAD_DURING_SHUTDOWN).output()).isEqualTo("2");
  }

  @ParameterizedTest
  @EnumSource(names = {"CLASS_LOADERS_WITH_THEIR_OWN_JNA", "CLASS_LOADERS_THAT_SHARE_JNA"})
  void classLoadersShareTheLibrary(LoadScenario scenario) throws Exception {
    assertThat(start(Source.BUNDLED, scenario).output()).isEmpty();
  }

  @Test
  void aSecondCopyInOneProcessIsRefusedWithBothPaths() throws Exception {
    String message = start(Source.BUNDLED, LoadScenario.SECOND_COPY).output();

    assertThat(message).contains("has already loaded " + dir.toRealPath().resolve("cache"));
    assertThat(message).contains("a second copy, " + TestBundle.file("libmxnet.so"));
  }

  @Test
  void twoProcessesUnpackAtOnceToOneFolder(@TempDir Path cache) throws Exception {
    String[] options = {BUNDLED, "-Dmxnet.cache=" + cache};
    ScenarioJvm first = ScenarioJvm.start(dir, LoadScenario.FIRST_USE, options);
    ScenarioJvm second = ScenarioJvm.start(dir, LoadScenario.FIRST_USE, options);

    assertThat(first.output() + second.output()).isEmpty();
    try (Stream<Path> files = Files.walk(cache)) {
      assertThat(files.filter(Files::isRegularFile).map(f -> f.getFileName().toString()).toList())
          .containsExactly(
              ".lock",
              "libmxnet.so",
              "libmxnet.so.seal",
              "libgfortran.so.5",
              "libgfortran.so.5.seal");
    }
  }

  @Test
  void itStartsWhereTheOnlyFolderIsOneThatAnyoneCanWriteTo(@TempDir Path open) throws Exception {
    Files.setAttribute(open, "unix:mode", 0777);
    // The last is for a user with no account entry, and finds what the first has unpacked.
    for (String home : List.of(open.toString(), "?")) {
      String[] options = {
        BUNDLED, "-Dmxnet.cache=", "-Duser.home=" + home, "-Djava.io.tmpdir=" + open
      };
      assertThat(ScenarioJvm.start(dir, LoadScenario.FIRST_RESULT, options).output()).isEmpty();
    }
    try (Stream<Path> files = Files.walk(open)) {
      assertThat(files.filter(file -> file.endsWith("libmxnet.so")).count()).isEqualTo(1);
    }
  }

  @Test
  void aReadOnlyCacheThatWasFilledWorksEvenAfterItsStatusChanged() throws Exception {
    start(Source.BUNDLED, LoadScenario.FIRST_RESULT).output();
    String mounts =
        "touch cache/*/libmxnet.so; mount --bind cache cache; mount -o remount,bind,ro cache";

    assertThat(
            ScenarioJvm.startWithMounts(
                    mounts, dir, LoadScenario.FIRST_RESULT, BUNDLED, "-Dmxnet.cache=cache")
                .output())
        .isEmpty();
  }

  private static ScenarioJvm start(Source source, LoadScenario scenario) throws Exception {
    String library = source == Source.BUNDLED ? " " : TestBundle.file("libmxnet.so").toString();
    return ScenarioJvm.start(dir, scenario, "-Dmxnet.cache=cache", "-Dmxnet.library=" + library);
  }
}
