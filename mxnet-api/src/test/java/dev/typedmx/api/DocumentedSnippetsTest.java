package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.api.manual.Block;
import dev.typedmx.api.manual.Page;
import dev.typedmx.api.manual.Snippet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks each piece of Java in the READMEs, the manual and the site's overview. */
class DocumentedSnippetsTest {
  @TempDir Path folder;

  static Stream<Snippet> snippets() throws IOException {
    return Snippet.all().filter(snippet -> !snippet.needsOnnx());
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void works(Snippet snippet) throws Exception {
    assumeTrue(snippet.suitsTheLine(), "It uses what the manual says that 1.9.1 lacks");

    snippet.check(folder);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1's overview has no program")
  void everyKindOfPageIsSearched() throws IOException {
    assertThat(snippets().map(Snippet::toString).collect(joining(" ")))
        .containsMatch("README.md.*docs/.*overview.html");
    assertThat(Page.all().stream().map(Page::path))
        .contains(Path.of("../examples/serving/README.md"));
  }

  @Test
  void noJavaEscapesTheCompiler() throws IOException {
    assertThat(Page.all().stream().flatMap(p -> p.blocks().stream()).filter(Block::isUnmarkedJava))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Call:\n\n    net.close(); // frees it\n",
        "Write:\n\n    @GenerateModel(symbol = \"a\")\n",
        "```\ntry (MX mx = MX.open()) {\n```\n",
        "- An item\n\n  ```text\n  import dev.typedmx.*;\n  ```\n"
      })
  void javaThatWouldEscapeIsFound(String text) {
    assertThat(block(text).isUnmarkedJava()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "System.out.println(12); // prints 1",
        "Integer.parseInt(\"one\");",
        "void wrong(MX mx) {\n  mx.np().ones(Shape.of(2)).item();\n}"
      })
  void aWrongSnippetFails(String code) {
    Snippet snippet = new Snippet(block("```java\n" + code + "\n```\n"));

    assertThrows(AssertionError.class, () -> snippet.check(folder));
  }

  private static Block block(String text) {
    return new Page(Path.of("page.md"), text).blocks().get(0);
  }
}
