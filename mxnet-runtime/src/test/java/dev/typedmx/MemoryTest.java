package dev.typedmx;

import dev.typedmx.internal.ScenarioJvm;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
  @TempDir Path folder;

  @Test
  void largeArraysInACollectorManagedScopeStayBoundedUnderASmallHeap() throws Exception {
    run(MemoryScenario.LARGE_ARRAYS_IN_AUTO);
  }

  @Test
  void aMillionCallsInACollectorManagedScopeKeepResidentMemoryFlat() throws Exception {
    run(MemoryScenario.MILLION_CALLS_IN_AUTO);
  }

  @Test
  void aMillionCallsInChildScopesKeepResidentMemoryFlat() throws Exception {
    run(MemoryScenario.MILLION_CALLS_IN_CHILDREN);
  }

  @Test
  void constantGarbageCollectionFreesNothingThatIsInUse() throws Exception {
    run(MemoryScenario.CONSTANT_COLLECTION);
  }

  @Test
  void anEndedThreadCostsUnderTwoKilobytes() throws Exception {
    run(MemoryScenario.SHORT_THREADS);
  }

  @Test
  void onlySoManyThreadsGetGeneratorsOfTheirOwn() throws Exception {
    run(MemoryScenario.SEEDING_THREADS);
  }

  private void run(MemoryScenario scenario) throws Exception {
    // A heap that is resident from the start, and no optimizing compiler, keep the JVM's own growth
    // out of the figures.
    ScenarioJvm.start(
            folder,
            scenario,
            "-Xms32m",
            "-Xmx32m",
            "-XX:+AlwaysPreTouch",
            "-XX:TieredStopAtLevel=1")
        .output();
  }
}
