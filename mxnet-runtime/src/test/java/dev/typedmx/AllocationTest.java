package dev.typedmx;

import dev.typedmx.internal.ScenarioJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AllocationTest {
  @TempDir Path dir;

  @Test
  void anImpossibleArrayResultOrWorkspaceIsAnExceptionAndWorkGoesOn() throws Exception {
    ScenarioJvm.start(dir, AllocationScenario.ABSURD).output();
  }

  @Test
  void soIsOneBeyondTheProcessLimit() throws Exception {
    List<String> shell = List.of("sh", "-ec", "ulimit -d 6000000; exec \"$@\"", "sh");

    ScenarioJvm.start(shell, dir, AllocationScenario.LARGE, "-Xmx128m").output();
  }

  @Test
  void soIsOneThatLinuxWouldGrantAndThenKillFor() throws Exception {
    Files.writeString(dir.resolve("meminfo"), "MemAvailable: 200000 kB\nSwapFree: 0 kB\n");

    ScenarioJvm.startWithMounts(
            "mount --bind meminfo /proc/meminfo", dir, AllocationScenario.MODERATE, "-Xmx128m")
        .output();
  }
}
