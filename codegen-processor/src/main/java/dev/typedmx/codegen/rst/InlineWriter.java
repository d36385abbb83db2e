package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the content of a paragraph as HTML and Javadoc links. */
final class InlineWriter {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.]*");

  /** Prose has no underscores, so such a word is a name even where it is not marked as code. */
  private static final Pattern BARE_NAME =
      Pattern.compile("(?<![\\w./])[A-Za-z\\d]*+_\\w++(?![=\\[/]|\\.\\w)");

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
      return link(code.name(), text).orElse("<code>" + text + "</code>");
    } else if (inline instanceof Inline.Formula) {
      return "<span class=\"math\">" + text + "</span>";
    } else if (inline instanceof Inline.Link link) {
      return "<a href=\"" + link.url().replace("&", "&amp;") + "\">" + text + "</a>";
    }
    return BARE_NAME
        .matcher(text)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(link(name.group(), name.group()).orElse(name.group())));
  }

  private Optional<String> link(String name, String label) {
    return NAME.matcher(name).matches()
        ? links.apply(name).map(reference -> "{@link " + reference + " " + label + "}")
        : Optional.empty();
  }
}
