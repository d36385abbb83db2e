package dev.typedmx;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
  void aPreloadedAllocatorIsUsedThroughout() throws Exception {
    Path allocator = Path.of("/usr/lib/x86_64-linux-gnu/libc_malloc_debug.so.0");
    assumeTrue(Files.exists(allocator), "glibc's checking allocator is not installed");
    List<String> env = List.of("env", "LD_PRELOAD=" + allocator, "MALLOC_CHECK_=3");

    ScenarioJvm.start(env, dir, AllocationScenario.ABSURD).output();
  }

  @Test
  void soIsOneThatLinuxWouldGrantAndThenKillFor() throws Exception {
    Files.writeString(dir.resolve("meminfo"), "MemAvailable: 200000 kB\nSwapFree: 0 kB\n");

    ScenarioJvm.startWithMounts(
            "mount --bind meminfo /proc/meminfo", dir, AllocationScenario.MODERATE, "-Xmx128m")
        .output();
  }
}
