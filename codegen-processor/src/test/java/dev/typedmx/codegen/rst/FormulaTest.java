package dev.typedmx.codegen.rst;

import static com.google.common.truth.Truth.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class FormulaTest {
  private static String html(String text) {
    return RstDocument.parse(text).toFragment(name -> Optional.empty());
  }

  private static void assertDisplays(String source, String tex) {
    assertThat(html(".. math::\n\n" + source.indent(2)))
        .isEqualTo("<div class=\"math\">" + tex + "</div>");
  }

  @Test
  void inlineTexStaysReadable() {
    assertThat(html(":math:`\\frac{a}{b} < 1`"))
        .isEqualTo("<span class=\"math\">\\frac{a}{b} &lt; 1</span>");
  }

  @Test
  void aWrappedEquationStaysOneRow() {
    assertDisplays("y = a +\nb", "y = a +\nb");
    assertDisplays("y = a +\n\\sum_{i=0} b", "y = a +\n\\sum_{i=0} b");
  }

  @Test
  void severalEquationsGetARowEach() {
    assertDisplays(
        "a = 1\\\\\nb = 2\nc = 3\\\\",
        "\\begin{gathered}\na = 1\\\\\nb = 2 \\\\\nc = 3\n\\end{gathered}");
  }

  @Test
  void alignmentMarksGetAnEnvironment() {
    assertDisplays(
        "a &= 1 \\\\\n&= b", "\\begin{aligned}\na &amp;= 1 \\\\\n&amp;= b\n\\end{aligned}");
  }

  @Test
  void anExistingEnvironmentIsKept() {
    assertDisplays(
        "\\begin{cases}\n1 & a \\\\\n2 & b\n\\end{cases}",
        "\\begin{cases}\n1 &amp; a \\\\\n2 &amp; b\n\\end{cases}");
  }

  @Test
  void aMissingRowEndIsSuppliedWithinAnEnvironment() {
    assertDisplays(
        "\\begin{array}{l}\na = 1\nb = 2\n\\end{array}",
        "\\begin{array}{l}\na = 1 \\\\\nb = 2\n\\end{array}");
  }

  @Test
  void commonSlipsAreMended() {
    assertDisplays(
        "x_low + step_size + \\Q_t + 5% + \beta", "x_{low} + step\\_size + Q_t + 5\\% + \\beta");
    assertDisplays("z\\ :sub:`k`\\ + 1", "z_{k}+ 1");
  }

  @Test
  void anAlgorithmBecomesCode() {
    assertThat(html(".. math::\n  \\begin{gather*}\n  if (a)\n  then\n    b\n  \\end{gather*}"))
        .isEqualTo("<pre>\nif (a)\nthen\n  b</pre>");
  }

  @Test
  void proseIndentedUnderAFormulaIsProse() {
    assertThat(html(".. math::\n\n      a = 1\n\n  So it goes."))
        .endsWith("</div>\n\n<p>So it goes.</p>");
  }
}
