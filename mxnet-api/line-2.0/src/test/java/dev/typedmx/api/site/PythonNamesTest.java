package dev.typedmx.api.site;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.OnlyOn;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("python")
@OnlyOn(line = "2.0", because = "It compares with 2.0's Python binding")
class PythonNamesTest {
  @Test
  void everyPythonNameInTheIndexExistsInPython() throws Exception {
    Process python =
        new ProcessBuilder(
                System.getProperty("typedmx.python", "python3"),
                "line-2.0/src/test/resources/site/missing_names.py",
                "line-2.0/target/classes/dev/typedmx/internal/api/index.tsv")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    assertThat(new String(python.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(python.waitFor()).isEqualTo(0);
  }
}
