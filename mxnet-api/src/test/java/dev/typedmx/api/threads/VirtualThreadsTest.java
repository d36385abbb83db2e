package dev.typedmx.api.threads;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.NewestJdk;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VirtualThreadsTest {
  @Test
  void tenThousandInRecordingAndPlainScopesKeepTheirModesGradientsErrorsAndSeed(
      @TempDir Path folder) throws Exception {
    String output =
        ChildJvm.run(
            NewestJdk.atLeast(21), folder, Map.of(), VirtualThreadsScenario.class.getName());

    assertThat(output).isEmpty();
  }
}
