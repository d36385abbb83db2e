package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogEntriesTest {
  @TempDir Path folder;

  @Test
  void aCommentHasItsRemarksAndWhatToPrefer() throws IOException {
    Compilation compilation =
        compile(
            """
            "remarks": [{"methods": ["bar.*"], "label": "Sundays", "text": "Closed.", "why": "x"}],
            "preferences": [{"methods": ["*"], "instead": {"bar.shake": "blend", "blend": "peel"}, "why": "x"}]
            """);

    assertThat(compilation).succeeded();
    String bar = Generation.generated(compilation).get("Bar.java");
    assertThat(bar).contains("<b>Sundays:</b> Closed.");
    assertThat(bar).contains("For new code, prefer {@link Kitchen#peel peel}.");
  }

  @Test
  void preferencesThatGoRoundStillEnd() throws IOException {
    assertThat(
            compile(
                """
                "preferences": [{"methods": ["*"], "instead": {"peel": "blend", "blend": "peel"}, "why": "x"}]
                """))
        .succeeded();
  }

  @Test
  void aNameThatMatchesNoMethodIsAnError() throws IOException {
    Compilation compilation =
        compile(
            """
            "topics": [{"topic": "Drinks", "methods": ["bar.shak"], "why": "x"}],
            "preferences": [{"methods": ["*"], "instead": {"peel": "pell"}, "why": "x"}]
            """);

    assertThat(compilation).hadErrorContainingMatch("bar.shak\\b.*bar.shake");
    assertThat(compilation).hadErrorContaining("pell");
  }

  @Test
  void aDescriptionIsRewordedInJava() throws IOException {
    Compilation compilation =
        compile(
            """
            "operators": [{"operators": ["Blend"], "why": "x", "description": [
              "Blends an ndarray. It is loud if speed is 'very_fast' and keep_lid is False. For example::",
              "", "  >>> mx.nd.Blend(x)", "", "Examples::", "", "  Blend(x, speed='slow')"]}]
            """);

    assertThat(compilation).succeeded();
    String bar = Generation.generated(compilation).get("Bar.java");
    assertThat(bar)
        .contains(
            "Blends an array. It is loud if speed is <code>Speed.VERY_FAST</code> and"
                + " <code>keepLid</code> is false.\n");
    assertThat(bar).doesNotContain("xample");
  }

  private Compilation compile(String lists) throws IOException {
    return Generation.kitchen(folder).overrides("{\"format\": 1, " + lists + "}").compile();
  }
}
