package dev.typedmx;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.internal.ScenarioJvm;
import dev.typedmx.internal.load.TestBundle;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bundled library and an unchanged one are kept from their destructors in different ways. */
class ExitTest {
  @TempDir Path dir;

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"SLOW_WORK", "HALT_DURING_ENDLESS_WORK"})
  void tenExitsWithWorkQueuedFromFourThreadsAreClean(ExitScenario scenario) throws Exception {
    for (int i = 0; i < 5; i++) {
      ScenarioJvm bundled = start(scenario, true);
      ScenarioJvm unchanged = start(scenario, false);

      assertThat(bundled.output() + unchanged.output()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExitWaitsForQueuedWorkFlushesCAndKeepsItsStatus(boolean bundled) throws Exception {
    assertThat(start(ExitScenario.SLOW_WORK, bundled).output(7)).isEqualTo("finished\nflushed\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theEngineIsNotDestroyedUnderARunningKernel(boolean bundled) throws Exception {
    assertThat(start(ExitScenario.HALT_DURING_ENDLESS_WORK, bundled).output()).isEmpty();
  }

  private ScenarioJvm start(ExitScenario scenario, boolean bundled) throws Exception {
    return ScenarioJvm.start(
        dir,
        scenario,
        "-XX:TieredStopAtLevel=1",
        "-Dmxnet.library=" + (bundled ? "" : TestBundle.file("libmxnet.so")));
  }
}
