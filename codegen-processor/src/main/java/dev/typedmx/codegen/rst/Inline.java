package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.stream.Collectors;

/** A run of text within a paragraph. */
sealed interface Inline {
  /** The characters that a reader sees. */
  String text();

  record Text(String text) implements Inline {}

  /** Code, and the name under which to look for a link to it. */
  record Code(String text, String name) implements Inline {}

  record Formula(String text) implements Inline {}

  record Link(String text, String url) implements Inline {}

  record Styled(String tag, List<Inline> content) implements Inline {
    @Override
    public String text() {
      return plain(content);
    }
  }

  record LineBreak() implements Inline {
    @Override
    public String text() {
      return " ";
    }
  }

  /** The content as one line without markup. */
  static String plain(List<Inline> content) {
    String text = content.stream().map(Inline::text).collect(Collectors.joining());
    return text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
  }
}
