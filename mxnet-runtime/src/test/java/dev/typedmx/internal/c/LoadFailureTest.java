package dev.typedmx.internal.c;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.internal.ScenarioJvm;
import dev.typedmx.internal.load.Environment;
import dev.typedmx.internal.load.TestBundle;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadFailureTest {
  private static final String BUNDLED = "-Dmxnet.library=";
  private static final Path MXNET = TestBundle.file("libmxnet.so");
  private static final Path FORTRAN = TestBundle.file("libgfortran.so.5");

  @TempDir Path dir;

  @Test
  void aMissingFileIsNamedInFull() throws Exception {
    assertThat(failure("-Dmxnet.library=."))
        .contains("there is no file " + dir.toRealPath().resolve("./libmxnet.so"));
  }

  @Test
  void aMissingSystemLibraryIsNamedWithItsPackagesAndThePathsTried() throws Exception {
    Path link = Files.createSymbolicLink(dir.resolve("libmxnet.so"), MXNET);
    Files.writeString(
        dir.resolve("libgfortran.so.5"),
        Files.readString(FORTRAN, ISO_8859_1).replace("libquadmath.so.0", "libquadmath.so.9"),
        ISO_8859_1);

    String message = failure("-Dmxnet.library=" + dir);
    Files.delete(link); // JUnit warns of a link that leaves its folder.

    assertThat(message).contains("It needs libquadmath.so.9");
    assertThat(message).contains(dir + "), LD_LIBRARY_PATH");
    assertThat(message).contains("libquadmath0 on Debian and Ubuntu, or libquadmath on RHEL");
  }

  @Test
  void aLibraryForAnotherCpuNamesBothArchitectures() throws Exception {
    byte[] bytes = startOfLibmxnet();
    bytes[18] = (byte) 183;

    assertThat(failure("-Dmxnet.library=" + Files.write(dir.resolve("arm.so"), bytes)))
        .contains("arm.so is built for aarch64, but this JVM runs on x86_64");
  }

  @Test
  void aCutLibraryIsRefusedBeforeItCanCrashTheProcess() throws Exception {
    assertThat(failure("-Dmxnet.library=" + Files.write(dir.resolve("cut.so"), startOfLibmxnet())))
        .contains("cut.so is cut short");
  }

  @Test
  void aFileThatIsNoLibraryIsRefused() throws Exception {
    assertThat(failure("-Dmxnet.library=" + TestBundle.file("index.txt")))
        .contains("index.txt is not a Linux shared library");
  }

  @Test
  void aLibraryThatIsNotMxnetIsRefused() throws Exception {
    assertThat(failure("-Dmxnet.library=" + FORTRAN))
        .contains(FORTRAN + " has no function MXGetVersion");
  }

  @Test
  void aVersionBelongsToItsOwnLineAlone() {
    assertThat(Stream.of(Line.values()).filter(line -> line.includes(10901)).map(Line::label))
        .containsExactly("1.9");
    assertThat(Stream.of(Line.values()).filter(line -> line.includes(20000)).map(Line::label))
        .containsExactly("2.0");
    assertThat(Stream.of(Line.values()).filter(line -> line.includes(10800))).isEmpty();
  }

  @Test
  void aBundleForAnotherPlatformIsNamed() throws Exception {
    assertThat(failure("-Dos.arch=aarch64"))
        .contains("no MXNet 2.0 for linux-aarch64, only MXNet 2.0 for linux-x86_64");
  }

  @Test
  void anUnusableCacheIsNamedWithTheSettingThatMovesIt() throws Exception {
    Path file = Files.createFile(dir.resolve("file"));

    String message = failure("-Dmxnet.cache=" + file);

    assertThat(message).contains("unpacking it to " + file);
    assertThat(message).contains("-Dmxnet.cache=DIR");
  }

  @Test
  void anEmptyReadOnlyCacheExplainsItself() throws Exception {
    assertThat(failureOnMount("ro", "-Dmxnet.cache=mount"))
        .containsMatch("Read-only file system.*-Dmxnet.cache=DIR");
  }

  @Test
  void aNoexecCacheOrLibraryExplainsItself() throws Exception {
    assertThat(failureOnMount("noexec", "-Dmxnet.cache=mount"))
        .containsMatch("mount is on a file system that is mounted noexec.*-Dmxnet.cache=DIR");
    assertThat(failureOnMount("noexec", "-Dmxnet.library=mount")).contains("mounted noexec");
  }

  @Test
  void whenNeitherDefaultCacheCanBeUsedBothAreNamed() throws Exception {
    Path file = Files.createFile(dir.toRealPath().resolve("file"));
    String[] options = {
      BUNDLED,
      "-Dmxnet.cache=",
      "-Duser.home=" + file,
      "-Djava.io.tmpdir=" + file,
      "-Djna.tmpdir=" + dir
    };

    ScenarioJvm jvm = ScenarioJvm.start(dir, LoadScenario.PRINT_FAILURE, options);
    jvm.process().waitFor();

    // Newer JDKs also warn of such a temporary folder.
    String message = Files.readString(jvm.out());
    assertThat(message).contains("unpacking it to " + file + "/.cache/typedmx failed");
    assertThat(message).contains("and unpacking it to " + file + " failed");
  }

  @Test
  void configuredVariablesReachTheLibrary() throws Exception {
    assertThat(
            ScenarioJvm.start(dir, LoadScenario.UNKNOWN_POOL_TYPE, "-Dmxnet.library=" + MXNET)
                .output())
        .contains("Unknown memory pool strategy specified: Puddle");
  }

  @Test
  void aVariableThatCWouldMisreadIsRefused() {
    Map.of("", "1", "A=B", "1", "A\0B", "1", "A", "1\0")
        .forEach(
            (name, value) ->
                assertThrows(
                    IllegalArgumentException.class, () -> Environment.set(Map.of(name, value))));
  }

  private String failure(String option) throws Exception {
    return ScenarioJvm.start(dir, LoadScenario.PRINT_FAILURE, BUNDLED, option).output();
  }

  private String failureOnMount(String mountOptions, String option) throws Exception {
    String mounts =
        "mkdir -p mount; mount -t tmpfs -o mode=755 tmpfs mount; cp %s mount/libmxnet.so; mount -o remount,%s mount"
            .formatted(FORTRAN, mountOptions);
    return ScenarioJvm.startWithMounts(mounts, dir, LoadScenario.PRINT_FAILURE, BUNDLED, option)
        .output();
  }

  private static byte[] startOfLibmxnet() throws Exception {
    try (InputStream in = Files.newInputStream(MXNET)) {
      return in.readNBytes(1 << 16);
    }
  }
}
