package dev.typedmx.api.numpy;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.OnlyOn;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("python")
@OnlyOn(line = "2.0", because = "It runs only NumPy")
final class NumpyRecordsTest {
  @Test
  void theRecordedIndexExpressionsAreNumpys() throws IOException, InterruptedException {
    assertPasses("indexing.py");
  }

  @Test
  void theRecordedAnswersAreNumpys() throws IOException, InterruptedException {
    assertPasses("record.py");
  }

  @Test
  void theListedNamesArePythons() throws IOException, InterruptedException {
    assertPasses("names.py");
  }

  private static void assertPasses(String script) throws IOException, InterruptedException {
    String python = System.getProperty("typedmx.python", "python3");
    Process process =
        new ProcessBuilder(python, "src/test/numpy/" + script, "--check")
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage(output).that(process.waitFor()).isEqualTo(0);
  }
}
