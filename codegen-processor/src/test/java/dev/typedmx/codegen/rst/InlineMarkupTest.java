package dev.typedmx.codegen.rst;

import static com.google.common.truth.Truth.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InlineMarkupTest {
  private static String html(String text) {
    Map<String, String> links = Map.of("twist", "Nd#twist(List)", "mx.nd.twist", "Nd#twist(List)");
    return RstDocument.parse(text).toFragment(name -> Optional.ofNullable(links.get(name)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          ``a<b`` or `c` => <code>a&lt;b</code> or <code>c</code>
          `odd`` and `even` => <code>odd</code> and <code>even</code>
          `` padded`` => <code>padded</code>
          *k*-th **big `x`** => <em>k</em>-th <strong>big <code>x</code></strong>
          *(n, a * b)*. => <em>(n, a * b)</em>.
          *M*\\ :sup:`T` => <em>M</em><sup>T</sup>
          use ``twist`` => use {@link Nd#twist(List) twist}
          use `twist()` => use {@link Nd#twist(List) twist()}
          use :py:func:`~mx.nd.twist` => use {@link Nd#twist(List) twist}
          use :func:`this <twist>` => use {@link Nd#twist(List) this}
          use :class:`other` => use <code>other</code>
          at https://a.test/x_(y). => at <a href="https://a.test/x_(y)">https://a.test/x_(y)</a>.
          (http://a.test/?a&b) => (<a href="http://a.test/?a&amp;b">http://a.test/?a&amp;b</a>)
          `A page <https://a.test/*/@>`_ => <a href="https://a.test/%2A/%40">A page</a>
          see [it](https://a.test) => see <a href="https://a.test">it</a>
          `bad <javascript:go>`_ => bad (javascript:go)
          Ends here.This follows. => Ends here. This follows.
          """)
  void markupBecomesHtml(String text, String expected) {
    assertThat(html(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a*b*c",
        "f(*args, **kwargs)",
        "a * b * c",
        "_my_snake_case_",
        "x**2 + y**2",
        "C:\\dir"
      })
  void whatOnlyLooksLikeMarkupIsUnchanged(String text) {
    assertThat(html(text)).isEqualTo(text);
  }

  @Test
  void namedReferencesFindTheirTargets() {
    assertThat(
            html(
                "See `The Guide`_ or faq_.\n\n.. _the guide: https://a.test\n.. _faq: https://b.test"))
        .isEqualTo(
            "See <a href=\"https://a.test\">The Guide</a> or <a href=\"https://b.test\">faq</a>.");
  }

  @Test
  void aStrayBacktickDoesNotTurnTheProseAfterItIntoCode() {
    assertThat(html("If size` is odd, `pad` it."))
        .isEqualTo("If size` is odd, <code>pad</code> it.");
  }

  @Test
  void escapingDisarmsCommentsTagsAndUnicodeEscapes() {
    assertThat(RstDocument.escape("a */ /* {@b <i> & \\u000a \0 \uD800 \u00e9 \uD83D\uDE00"))
        .isEqualTo(
            "a *&#47; /&#42; &#123;&#64;b &lt;i&gt; &amp; &#92;u000a &#65533; &#65533; &#233; &#128512;");
  }

  @Test
  void escapedTextsAreSafeToJoin() {
    assertThat(RstDocument.escape("a*") + RstDocument.escape("/b\\") + RstDocument.escape("u"))
        .isEqualTo("a&#42;&#47;b&#92;u");
  }
}
