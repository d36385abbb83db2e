package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.internal.Libmxnet;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pairs each line's API with each line's library, in child JVMs. */
class PairingTest {
  private static final Path NEWER_API = Path.of("target/classes").toAbsolutePath();

  @TempDir Path folder;

  /** With an argument, the bare runtime loads the library first. */
  static final class Open {
    public static void main(String[] args) {
      if (args.length > 0) {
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

  @BeforeAll
  static void theOtherLineIsBuilt() {
    assumeTrue(Files.exists(NEWER_API) && Files.exists(library("2.0")), "Build mxnet-api too");
  }

  @Test
  void thisApiRefusesTheNewerLibraryEachTime() throws Exception {
    assertEachLineHas(
        open("-Dmxnet.library=" + library("2.0")),
        "is MXNet 2.0.0, but this API is for MXNet 1.9.");
  }

  @Test
  void theNewerApiRefusesThisLibrary() throws Exception {
    assertEachLineHas(
        open("-Dmxnet.library=" + library("1.9"), "-cp", before(NEWER_API)),
        "is MXNet 1.9.1, but this API is for MXNet 2.0.");
  }

  @Test
  void theNewerApiNamesTheBundleThatItFindsAndTheOneThatItNeeds() throws Exception {
    assertEachLineHas(
        open("-Dmxnet.library=", "-cp", before(NEWER_API)),
        "no MXNet 2.0 for linux-x86_64, only MXNet 1.9 for linux-x86_64");
  }

  @Test
  void aLibraryThatTheRuntimeHasAlreadyLoadedIsRefusedToo() throws Exception {
    String output =
        ChildJvm.run(
            folder, Map.of(), "-Dmxnet.library=" + library("2.0"), Open.class.getName(), "first");

    assertEachLineHas(output, "is MXNet 2.0.0, but this API is for MXNet 1.9.");
  }

  @Test
  void theApiPicksItsOwnOfTwoBundles() throws Exception {
    assertEachLineHas(open("-Dmxnet.library=", "-cp", before(bundle("2.0"))), "opened 1.9.1");
  }

  private String open(String... options) throws Exception {
    String[] command = Arrays.copyOf(options, options.length + 1);
    command[options.length] = Open.class.getName();
    return ChildJvm.run(folder, Map.of(), command);
  }

  private static void assertEachLineHas(String output, String text) {
    assertThat(output.lines().toList()).hasSize(2);
    output.lines().forEach(line -> assertThat(line).contains(text));
  }

  private static String before(Path entry) {
    return entry + File.pathSeparator + System.getProperty("java.class.path");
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
