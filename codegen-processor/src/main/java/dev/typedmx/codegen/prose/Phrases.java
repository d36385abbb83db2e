package dev.typedmx.codegen.prose;

import java.util.List;
import java.util.regex.Pattern;

/** Python's turns of phrase, which are the same for every operator. */
final class Phrases {
  private record Phrase(Pattern python, String java) {
    Phrase(String python, String java) {
      this(Pattern.compile(python.replace(" ", "\\s")), java);
    }
  }

  private static final List<Phrase> PHRASES =
      List.of(
          new Phrase(" ?\\(\\w+=None\\)", ""),
          new Phrase("\\b([Aa]) (?:ndarray|NDArray)/[Ss]ymbol\\b", "$1n array"),
          new Phrase("\\b(?:ndarray|NDArray)/[Ss]ymbol\\b", "array"),
          new Phrase("\\b([Aa]) ndarray\\b", "$1n array"),
          new Phrase("\\bCSRNDArray(s?)\\b", "CSR array$1"),
          new Phrase("(?<![\\w.])(?:nd-?array|NDarray)(s?)\\b", "array$1"),
          new Phrase("\\bnumpy\\.(?:ndarray\\.)?(?=[a-z])", "NumPy's "),
          new Phrase("\\bnumpy\\b(?![./])", "NumPy"),
          new Phrase("\\b([Aa]) tuple of int(?:eger)?s?\\b", "$1 list of integers"),
          new Phrase("\\bwhose indices appear in grad\\.indices\\b", "that the gradient stores"),
          new Phrase("\\bcsr\\b(?= (?:storage|matri|array|format))", "CSR"),
          new Phrase("\\bstype\\b", "storage type"),
          new Phrase("\\bdefault storage\\b", "dense storage"),
          new Phrase("\\bDefaults? (?:to|is) None\\b", "By default it is not set"),
          new Phrase("\\bThe default, (\\w+)=None,", "Without $1, it"),
          new Phrase("\\bThe default \\(None\\)", "The default"),
          new Phrase("\\b(\\w+) ?= ?None\\b", "$1 not set"),
          new Phrase("\\b(?:is )?not None\\b", "is set"),
          new Phrase("\\bNone\\b(?! of\\b)", "not set"),
          new Phrase("^True if\\b", "Whether"),
          new Phrase("\\bTrue\\b(?! division)", "true"),
          new Phrase("\\bFalse\\b", "false"),
          // The library's source joins string literals without a space.
          new Phrase("(?<=[a-z]{2}|[\\])])([.,;])(?=Ignored\\b|Note:|which\\b)", "$1 "));

  private Phrases() {}

  static String inJava(String text) {
    String result = text;
    for (Phrase phrase : PHRASES) {
      result = phrase.python().matcher(result).replaceAll(phrase.java());
    }
    return result;
  }
}
