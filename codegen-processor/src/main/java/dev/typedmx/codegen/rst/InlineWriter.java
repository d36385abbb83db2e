package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Writes the content of a paragraph as HTML and Javadoc links. */
final class InlineWriter {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.]*");

  private final Function<String, Optional<String>> links;

  InlineWriter(Function<String, Optional<String>> links) {
    this.links = links;
  }

  String write(List<Inline> content) {
    return write(content, "");
  }

  /** Writes the content of an element, which doclint does not let contain another of its kind. */
  String element(String tag, List<Inline> content) {
    return "<" + tag + ">" + write(content, tag) + "</" + tag + ">";
  }

  private String write(List<Inline> content, String enclosing) {
    StringBuilder out = new StringBuilder();
    content.forEach(inline -> out.append(html(inline, enclosing)));
    return out.toString();
  }

  private String html(Inline inline, String enclosing) {
    if (inline instanceof Inline.Styled styled) {
      return styled.tag().equals(enclosing)
          ? write(styled.content(), enclosing)
          : element(styled.tag(), styled.content());
    } else if (inline instanceof Inline.LineBreak) {
      return "<br>\n";
    }
    String text = CommentText.escape(inline.text());
    if (text.isBlank()) {
      return text;
    } else if (inline instanceof Inline.Code code) {
      Optional<String> reference =
          NAME.matcher(code.name()).matches() ? links.apply(code.name()) : Optional.empty();
      return reference
          .map(r -> "{@link " + r + " " + text + "}")
          .orElse("<code>" + text + "</code>");
    } else if (inline instanceof Inline.Formula) {
      return "<span class=\"math\">" + text + "</span>";
    } else if (inline instanceof Inline.Link link) {
      return "<a href=\"" + link.url().replace("&", "&amp;") + "\">" + text + "</a>";
    }
    return text;
  }
}
