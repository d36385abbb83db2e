package dev.typedmx.codegen.rst;

import static com.google.common.truth.Truth.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
  private static String javadoc(String text) {
    return RstDocument.parse(text).toJavadoc(name -> Optional.empty());
  }

  @Test
  void theSummaryIsOnePlainSentence() {
    assertThat(RstDocument.parse("Tests ``a<b``,\ne.g. *twice*. Then stops.").summary())
        .isEqualTo("Tests a<b, e.g. twice.");
  }

  @Test
  void anIndentedFirstLineBelongsToItsParagraph() {
    assertThat(RstDocument.parse(" Sorts the\nrows.").summary()).isEqualTo("Sorts the rows.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "- item", "Example::\n  f(1)", ">>> f(1)", ".. note:: Only this."})
  void thereIsNoSummaryWithoutOpeningProse(String text) {
    assertThat(RstDocument.parse(text).summary()).isEmpty();
  }

  @Test
  void anOpeningNoteMakesWayForTheSummary() {
    assertThat(javadoc(".. note:: Slow.\n\nSorts.")).startsWith("Sorts.\n\n<div class=\"note\">");
  }

  @Test
  void javadocSeesTheWholeFirstSentenceAndNoMore() {
    assertThat(CompiledComments.firstSentence(javadoc("Sorts, e.g. ``a. b`` too. Then stops.")))
        .isEqualTo("Sorts, e.g&#46; <code>a&#46; b</code> too.");
    assertThat(CompiledComments.firstSentence(javadoc("Sorts by:\n\n- size. Or age")))
        .isEqualTo("Sorts by.");
    assertThat(CompiledComments.firstSentence(javadoc("Sorts by::\n\n  size")))
        .isEqualTo("Sorts by:");
    assertThat(CompiledComments.firstSentence(javadoc("Sorts\n.. note:: Slow. Very.")))
        .isEqualTo("Sorts.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          .. note:: `Twist` is deprecated. Use `twist` instead. => Twist is deprecated. Use twist instead.
          Turns. This operator has been deprecated. It is slow. => This operator has been deprecated.
          `old_turn` is deprecated, use `turn` => old_turn is deprecated, use turn
          (Deprecated! Use ``size`` now.) The width. => Deprecated! Use size now.
          .. deprecated:: 1.2 => Deprecated: 1.2
          """)
  void aDeprecationOfTheSubjectIsFound(String text, String statement) {
    String html =
        RstDocument.parse(text).deprecation().orElseThrow().toFragment(name -> Optional.empty());
    assertThat(html.replaceAll("<[^>]*>", "")).isEqualTo(statement);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".. note:: The alias ``spin`` is deprecated.",
        "This mode is deprecated.",
        "It may become deprecated later.",
        "Modes:\n\n- `fast` is deprecated.",
        "Turns.\n\n.. note:: ``spin`` is deprecated. Use ``turn`` instead.\n\nExample::\n  turn(x)"
      })
  void aDeprecationOfSomethingElseIsIgnored(String text) {
    assertThat(RstDocument.parse(text).deprecation()).isEmpty();
  }
}
