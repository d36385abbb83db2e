package dev.typedmx.codegen.rst;

import static com.google.common.truth.Truth.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockMarkupTest {
  private static String html(String... lines) {
    String text = String.join("\n", lines);
    return RstDocument.parse(text).toFragment(name -> Optional.empty()).replace("\n\n<", "<");
  }

  @Test
  void paragraphsAfterTheFirstHaveTags() {
    assertThat(html("", "One line of prose", "  goes on.", "", "     Two.", "", "     Three."))
        .isEqualTo("One line of prose\ngoes on.<p>Two.</p><p>Three.</p>");
  }

  @Test
  void listsNestAndNeedNoBlankLine() {
    assertThat(html("Kinds:", "- red", "  and ripe", "", "  * deep", "- green"))
        .isEqualTo(
            "Kinds:<ul>\n<li>red\nand ripe<ul>\n<li>deep</li>\n</ul></li>\n<li>green</li>\n</ul>");
  }

  @Test
  void numberedListsKeepTheirNumbers() {
    assertThat(html("3. wash", "4. dry", "", "9) fold"))
        .isEqualTo(
            "<ol start=\"3\">\n<li>wash</li>\n<li>dry</li>\n</ol><ol start=\"9\">\n<li>fold</li>\n</ol>");
  }

  @Test
  void countingWithinASentenceIsNotAList() {
    assertThat(html("Gives:", "1) a key, 2) a lock.")).isEqualTo("Gives:\n1) a key, 2) a lock.");
  }

  @Test
  void numpySectionsBecomeTitlesAndDefinitions() {
    assertThat(html("Parameters", "----------", "n : int", "    How many.", "m : the rest"))
        .isEqualTo(
            "<p><b>Parameters</b></p><dl>\n<dt>n : int</dt>\n<dd>How many.</dd>\n"
                + "<dt>m</dt>\n<dd>the rest</dd>\n</dl>");
  }

  @Test
  void termsAndFieldsBecomeDefinitions() {
    assertThat(html("fast", "  Skips checks.", ":param n: How many."))
        .isEqualTo(
            "<dl>\n<dt>fast</dt>\n<dd>Skips checks.</dd>\n<dt>param n</dt>\n<dd>How many.</dd>\n</dl>");
  }

  @Test
  void gridAndSimpleTablesGiveTheSameHtml() {
    String grid = html("+---+---+", "| k | v |", "+===+===+", "| a | 1 |", "+---+---+");
    assertThat(grid).contains("<thead>\n<tr><th scope=\"col\">k</th><th scope=\"col\">v</th></tr>");
    assertThat(grid).contains("<tbody>\n<tr><td>a</td><td>1</td></tr>");
    assertThat(html("== ==", "k  v", "== ==", "a  1", "== ==")).isEqualTo(grid);
  }

  @Test
  void aTableWithSpansStaysAsDrawn() {
    assertThat(html("+---+---+", "| both  |", "+---+---+"))
        .isEqualTo("<pre>\n+---+---+\n| both  |\n+---+---+</pre>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Try::\n\n  go(1)\n    more",
        "Try::\n go(1)\n   more",
        "Try:\n.. code-block:: python\n   :linenos:\n\n   go(1)\n     more",
        "Try:\n\n    .. code:: python\n\n  go(1)\n    more",
        "Try:\n```python\ngo(1)\n  more\n```",
        "Try:\n\ngo(1)\n  more",
        "Try:\n\n    go(1)\n      more"
      })
  void codeIsFoundHoweverItIsIntroduced(String text) {
    assertThat(html(text)).isEqualTo("Try:<pre>\ngo(1)\n  more</pre>");
  }

  @Test
  void aSessionKeepsOutputThatFollowsABlankLine() {
    assertThat(html("Shows.", ">>> eye", "", "[[1 0]", " [0 1]]", "", "That is all."))
        .isEqualTo("Shows.<pre>\n&gt;&gt;&gt; eye\n\n[[1 0]\n [0 1]]</pre><p>That is all.</p>");
  }

  @Test
  void proseThatOpensLikeCodeStaysProse() {
    assertThat(html("Sums.", "", "n = 3 is the best choice here")).doesNotContain("<pre>");
  }

  @Test
  void anExampleLabelLeavesItsParagraph() {
    assertThat(html("Doubles.", "Example::", "  * 2"))
        .isEqualTo("Doubles.<p><b>Example:</b></p><pre>\n&#42; 2</pre>");
  }

  @Test
  void notesAndWarningsHaveLabels() {
    assertThat(
            html("Runs.", ".. Note:: Slow", "   at first.", "Ends.", ".. warning::", "", "  Hot."))
        .isEqualTo(
            "Runs.<div class=\"note\"><b>Note:</b> Slow\nat first.</div><p>Ends.</p>"
                + "<div class=\"warning\"><b>Warning:</b> Hot.</div>");
  }

  @Test
  void footnotesKeepTheirLabels() {
    assertThat(html("See [1]_.", "", ".. [1] A book,", "   unread."))
        .isEqualTo("See [1].<p>[1] A book,\nunread.</p>");
  }

  @Test
  void equationsOnTheirOwnLinesStayApart() {
    assertThat(html("So:", "", "  *p* = *q*", "  *r* = 2"))
        .isEqualTo("So:<blockquote><em>p</em> = <em>q</em><br>\n<em>r</em> = 2</blockquote>");
  }

  @Test
  void tracesOfTheNativeSourceGo() {
    assertThat(html("Adds.", "", "Defined in ../a/b.cc:L12", "From:a.cc:3")).isEqualTo("Adds.");
    assertThat(html("Adds one \"", "  \"and two.")).isEqualTo("Adds one\nand two.");
    assertThat(html("(Adds.", ")")).isEqualTo("Adds.");
    assertThat(RstDocument.parse("\n\nDefined in a.cc:L1").isEmpty()).isTrue();
  }

  @Test
  void nestingBeyondTheLimitBecomesALiteralBlock() {
    assertThat(html("- ".repeat(BlockParser.MAX_DEPTH) + "leaf")).contains("<li>leaf</li>");
    assertThat(html("- ".repeat(BlockParser.MAX_DEPTH + 2) + "leaf"))
        .contains("<pre>\n- leaf</pre>");
  }
}
