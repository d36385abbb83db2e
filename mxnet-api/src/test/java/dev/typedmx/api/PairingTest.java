package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.typedmx.internal.c.Libmxnet;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pairs this line's API with the other line's library, in child JVMs. */
class PairingTest {
  private static final String OWN = TestedLine.NAME;
  private static final String OTHER = TestedLine.IS_NEWEST ? "1.9" : "2.0";
  private static final Map<String, String> VERSIONS = Map.of("2.0", "2.0.0", "1.9", "1.9.1");
  private static final String REFUSAL =
      "is MXNet %s, but this API is for MXNet %s.".formatted(VERSIONS.get(OTHER), OWN);

  @TempDir Path folder;

  /** Tries twice. With the property {@code first}, the bare runtime has loaded the library. */
  static final class Open {
    public static void main(String[] args) {
      if (Boolean.getBoolean("first")) {
        Libmxnet.load();
      }
      for (int attempt = 0; attempt < 2; attempt++) {
        try {
          MX.open().close();
          System.out.println("opened " + Libmxnet.version());
        } catch (UnsatisfiedLinkError e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  @Test
  void theOtherLibraryIsRefusedEachTime() throws Exception {
    assertPrinted(REFUSAL, "-Dmxnet.library=" + library(OTHER));
  }

  @Test
  void aLibraryThatTheRuntimeHasAlreadyLoadedIsRefusedToo() throws Exception {
    assertPrinted(REFUSAL, "-Dmxnet.library=" + library(OTHER), "-Dfirst=true");
  }

  @Test
  void theBundleThatIsFoundAndTheOneThatIsNeededAreNamed() throws Exception {
    assertPrinted(
        "no MXNet %s for linux-x86_64, only MXNet %s for linux-x86_64".formatted(OWN, OTHER),
        "-Dmxnet.library=",
        "-cp",
        classPathWith(OTHER));
  }

  @Test
  void theApiPicksItsOwnOfTwoBundles() throws Exception {
    assertPrinted(
        "opened " + VERSIONS.get(OWN), "-Dmxnet.library=", "-cp", classPathWith(OTHER, OWN));
  }

  private void assertPrinted(String text, String... options) throws Exception {
    List<String> command = new ArrayList<>(List.of(options));
    command.add(Open.class.getName());

    String output = ChildJvm.run(folder, Map.of(), command.toArray(String[]::new));

    assertThat(output.lines().toList()).hasSize(2);
    output.lines().forEach(line -> assertThat(line).contains(text));
  }

  /** The tests' class path, with the bundles of these lines and no others. */
  private static String classPathWith(String... lines) {
    return Stream.concat(
            Stream.of(lines).map(line -> bundle(line).toString()),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains("mxnet-native-")))
        .collect(joining(File.pathSeparator));
  }

  private static Path bundle(String line) {
    return Path.of("../mxnet-runtime/natives/mxnet-native-" + line + "-linux-x86_64/target/classes")
        .toAbsolutePath();
  }

  private static Path library(String line) {
    return bundle(line)
        .resolve("dev/typedmx/natives/mxnet" + line.replace(".", "") + "/linux/amd64/libmxnet.so");
  }
}
