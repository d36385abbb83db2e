package dev.typedmx.onnx;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.api.manual.Snippet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks those of the manual's snippets that need this module. */
class OnnxSnippetsTest {
  static Stream<Snippet> snippets() throws IOException {
    return Snippet.all().filter(Snippet::needsOnnx);
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void works(Snippet snippet, @TempDir Path folder) throws Exception {
    assumeTrue(snippet.suitsTheLine(), "It uses what the manual says that 1.9.1 lacks");

    snippet.check(folder);
  }
}
