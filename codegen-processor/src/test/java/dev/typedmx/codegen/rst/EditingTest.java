package dev.typedmx.codegen.rst;

import static com.google.common.truth.Truth.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class EditingTest {
  private static final RstDocument SHARED =
      RstDocument.parse(
          "Stirs a pot. Slowly.\n\n.. note:: ``mix`` is deprecated. Use ``stir`` instead.");

  private static String html(RstDocument document) {
    return document.toJavadoc(name -> Optional.empty());
  }

  @Test
  void aNoticeBelongsToTheNameThatItIsAbout() {
    assertThat(SHARED.noticeAbout("mix").map(RstDocument::summary)).hasValue("mix is deprecated.");
    assertThat(SHARED.noticeAbout("stir")).isEmpty();
  }

  @Test
  void onlyNoticesAboutTheSubjectsNamesAreDropped() {
    RstDocument saysMore =
        RstDocument.parse("Stirs.\n\n.. note:: ``mix`` is deprecated. It spills.");

    assertThat(html(SHARED.withoutNotices("mix"::equals))).isEqualTo("Stirs a pot. Slowly.");
    assertThat(html(SHARED.withoutNotices("whisk"::equals))).contains("deprecated");
    assertThat(html(saysMore.withoutNotices("mix"::equals))).contains("It spills.");
  }

  @Test
  void aSummaryReplacesTheFirstSentenceAndNothingElse() {
    RstDocument summary = RstDocument.parse("Turns a spoon.");

    assertThat(html(SHARED.withSummary(summary))).startsWith("Turns a spoon.\n\n<p>Slowly.</p>");
    assertThat(html(RstDocument.parse(">>> stir()").withSummary(summary)))
        .startsWith("Turns a spoon.\n\n<pre>");
  }

  @Test
  void aBareNameIsLinkedOnlyIfItHasAnUnderscoreAndStandsAlone() {
    RstDocument text = RstDocument.parse("Like slow_stir, stir, pot.slow_stir or slow_stir=1.");

    assertThat(text.toJavadoc(name -> Optional.of("Pot#stir")))
        .isEqualTo("Like {@link Pot#stir slow_stir}, stir, pot.slow_stir or slow_stir=1.");
  }
}
