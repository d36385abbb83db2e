package dev.typedmx;

import static com.google.common.truth.Truth.assertWithMessage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
  @TempDir Path folder;

  @Test
  void aCollectorManagedScopeStaysBoundedUnderASmallHeap() throws Exception {
    run("auto");
  }

  @Test
  void nothingPilesUpInALongLivedScope() throws Exception {
    run("longLived");
  }

  @Test
  void anEndedThreadCostsUnderTwoKilobytes() throws Exception {
    run("shortThreads");
  }

  @Test
  void onlySoManyThreadsGetGeneratorsOfTheirOwn() throws Exception {
    run("seedingThreads");
  }

  @Test
  void exitWithWorkQueuedIsClean() throws Exception {
    run("exit");
  }

  private void run(String scenario) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // A heap that is resident from the start, and no optimizing compiler, keep the JVM's own growth
    // out of the figures.
    command.addAll(
        List.of(
            "-Xms16m",
            "-Xmx16m",
            "-XX:+AlwaysPreTouch",
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED"));
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith("mxnet."))
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            MemoryScenario.class.getName(),
            scenario));
    Path log = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertWithMessage("%s hangs", scenario).that(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
      assertWithMessage("%s", Files.readString(log)).that(process.exitValue()).isEqualTo(0);
    } finally {
      process.destroyForcibly();
    }
  }
}
