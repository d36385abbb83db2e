package dev.typedmx.codegen.rst;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tuple;

class HostileTextTest {
  /** Stands for a word, which is numbered so that each can be looked for. */
  private static final String WORD = "WORD";

  private static final List<String> PIECES =
      List.of(
          " ",
          "\n",
          "\n\n",
          "\n  ",
          "\n\n    ",
          "\r\n",
          "\t",
          "*",
          "**",
          " *",
          "* ",
          "`",
          "``",
          " `",
          "` ",
          "`_",
          "*/",
          "/*",
          "/",
          "@",
          "\n@param ",
          "{@code ",
          "{",
          "}",
          "<script>",
          "</pre>",
          "<!--",
          "<",
          ">",
          "&",
          "&amp;",
          "\\",
          "\\u",
          "\\u002a/",
          "\\ ",
          "\0",
          "\b",
          "\032",
          "\f",
          "\uD800",
          "\uDC00",
          "\uFFFF",
          "\u00a0",
          "\u2003",
          "\u2028",
          "\u0130",
          "$L",
          "\"",
          "(",
          ")",
          "[",
          "]",
          ". ",
          ":",
          "::",
          "::\n\n  ",
          " : ",
          " = ",
          "\n- ",
          "\n1. ",
          "\n# ",
          "\n>>> ",
          "\n-----\n",
          "\n```\n",
          "\n:field: ",
          "\n.. note:: ",
          "\n.. math:: ",
          "\n.. code::\n ",
          "\n.. [1] ",
          "\nExample::\n",
          " :math:`",
          " :sub:`",
          " :class:`",
          " https://a.test/",
          " <https://a.test>`_",
          " is deprecated",
          "(Deprecated! ",
          "\n\n+--+--+\n|",
          "|",
          "|\n+--+--+\n",
          "\n\n== ==\n",
          "\n== ==\n\n",
          "\n\n+--+--+\n|*/|  |\n+==+==+\n|@ |\\u|\n+--+--+\n\n");

  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.frequencyOf(
            Tuple.of(12, Arbitraries.of(PIECES)),
            Tuple.of(5, Arbitraries.just(WORD)),
            Tuple.of(1, Arbitraries.chars().map(String::valueOf)))
        .list()
        .ofMaxSize(40)
        .map(HostileTextTest::numbered);
  }

  @Provide
  Arbitrary<List<String>> batches() {
    return hostile().list().ofSize(300);
  }

  private static Optional<String> link(String name) {
    return name.length() % 2 == 0 ? Optional.of("String#length()") : Optional.empty();
  }

  private static String numbered(List<String> pieces) {
    StringBuilder text = new StringBuilder();
    pieces.forEach(piece -> text.append(piece.equals(WORD) ? "w" + text.length() + "w" : piece));
    return text.toString();
  }

  @Property(seed = "1", tries = 3, shrinking = ShrinkingMode.OFF)
  void everyOutputCompilesUnderDoclint(@ForAll("batches") List<String> texts) {
    List<String> comments = new ArrayList<>();
    for (String text : texts) {
      RstDocument document = RstDocument.parse(text);
      if (!document.isEmpty()) {
        String fragment = document.toFragment(HostileTextTest::link);
        comments.add(
            "%s\n<dl><dt>x %s</dt><dd>%s</dd></dl>\n@param x %s"
                .formatted(
                    document.toJavadoc(HostileTextTest::link),
                    RstDocument.escape(text),
                    fragment,
                    fragment));
      }
      document
          .deprecation()
          .ifPresent(note -> comments.add(note.toJavadoc(HostileTextTest::link) + "\n@param x it"));
    }
    assertThat(CompiledComments.problems(comments)).isEmpty();
  }

  @Property(seed = "2", tries = 1000)
  void noWordIsLost(@ForAll("hostile") String text) {
    String html = RstDocument.parse(text).toJavadoc(HostileTextTest::link);
    Pattern.compile("w\\d+w")
        .matcher(text)
        .results()
        .forEach(word -> assertThat(html).contains(word.group()));
  }

  @Property(seed = "3", tries = 1000)
  void theOnlyMarkupIsOurOwn(@ForAll("hostile") String text) {
    String html = RstDocument.parse(text).toJavadoc(HostileTextTest::link);
    String rest =
        html.replace("{@link String#length() ", "")
            .replaceAll("<a href=\"https?://[^\"<>@]*\">", "")
            .replaceAll(
                "</?(a|p|b|br|em|strong|su[bp]|code|pre|[uod]l|li|d[td]|div|span|blockquote|t[a-z]+|caption)( \\w+=\"[\\w:]+\")?>",
                "");
    assertThat(rest).doesNotContainMatch("[<>@]|&(?!amp;|lt;|gt;|#\\d+;)");
    assertThat(html).doesNotContainMatch("[^\\n -~]|\\*/|/\\*|\\\\u|(?m)^ *\\*");
  }

  @Property(seed = "4", tries = 500)
  void lineEndingsMakeNoDifference(@ForAll("hostile") String text) {
    String unix = text.replace("\r", "");
    assertThat(RstDocument.parse(unix.replace("\n", "\r\n")).toJavadoc(HostileTextTest::link))
        .isEqualTo(RstDocument.parse(unix).toJavadoc(HostileTextTest::link));
  }

  @Example
  void longRunsOfAnyMarkupDoNotExhaustTheStack() {
    for (String piece : PIECES) {
      assertThat(
              RstDocument.parse(piece.repeat(3000) + "\n\nlast").toJavadoc(HostileTextTest::link))
          .contains("last");
    }
  }
}
