package dev.typedmx.api.site;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("python")
class PythonNamesTest {
  @Test
  void everyPythonNameInTheIndexExistsInPython() throws Exception {
    Process python =
        new ProcessBuilder(
                System.getProperty("typedmx.python", "python3"),
                "src/test/resources/site/missing_names.py",
                "target/classes/dev/typedmx/internal/api/index.tsv")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    assertThat(new String(python.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(python.waitFor()).isEqualTo(0);
  }
}
