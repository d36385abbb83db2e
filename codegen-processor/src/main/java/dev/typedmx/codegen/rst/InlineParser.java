package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the markup within a paragraph. A marker that has no partner stays as text. */
final class InlineParser {
  /** Source turns this character into a space, so it is free to stand for a kept line break. */
  private static final char BREAK = '\f';

  private static final Pattern EQUATION = Pattern.compile("[\\w*]++ = .*");
  private static final Pattern JOINED_SENTENCES =
      Pattern.compile("(?<=[a-z]{2}|\\))\\.(?=(?:The|This|If|It|Only|When|Defaults?)\\s)");
  private static final String BEFORE_MARKUP = "([{<\"'-/:,=";
  private static final String AFTER_MARKUP = ")]}>\"'-/:.,;!?\\=";

  private final Spans spans;

  InlineParser(Targets targets) {
    this.spans = new Spans(targets);
  }

  /** Reads a paragraph, keeping the line breaks between equations and between legend entries. */
  List<Inline> parseLines(List<String> lines) {
    StringBuilder text = new StringBuilder();
    String previous = "";
    for (String line : lines) {
      text.append(standsAlone(previous, line) ? BREAK : '\n').append(line);
      previous = line;
    }
    return parse(text.toString());
  }

  private static boolean standsAlone(String previous, String line) {
    if (EQUATION.matcher(line).matches()) {
      return previous.endsWith(":") || EQUATION.matcher(previous).matches();
    }
    return line.startsWith(":math:")
        && previous.startsWith(":math:")
        && !previous.matches(".*(?:,|\\b(?:and|or|where|of|is|a|the|to|by|with))");
  }

  /** The content, which is empty if there is nothing to see. */
  List<Inline> parse(String text) {
    List<Inline> content = parse(text.strip(), true);
    return content.stream().allMatch(inline -> inline.text().isBlank()) ? List.of() : content;
  }

  private List<Inline> parse(String text, boolean allowEmphasis) {
    List<Inline> content = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i);
      if (c == '\\' && i + 1 < text.length() && "*`_\"\\|: \n".indexOf(text.charAt(i + 1)) >= 0) {
        plain.append(text.charAt(i + 1) == ' ' ? "" : text.substring(i + 1, i + 2));
        i += 2;
        continue;
      }
      Optional<Spans.Span> span;
      if (c == BREAK) {
        span = Optional.of(new Spans.Span(new Inline.LineBreak(), i + 1));
      } else if (c == '*') {
        span = allowEmphasis ? emphasis(text, i) : Optional.empty();
      } else {
        span = spans.at(text, i);
      }
      if (span.isPresent()) {
        flush(plain, content);
        content.add(span.get().inline());
        i = span.get().end();
      } else {
        plain.append(c);
        i++;
      }
    }
    flush(plain, content);
    return List.copyOf(content);
  }

  private static void flush(StringBuilder plain, List<Inline> content) {
    if (!plain.isEmpty()) {
      content.add(new Inline.Text(JOINED_SENTENCES.matcher(plain).replaceAll(". ")));
      plain.setLength(0);
    }
  }

  /** The search stops at the next opening marker, which keeps {@code *args} and linear time. */
  private Optional<Spans.Span> emphasis(String text, int start) {
    String marker = text.startsWith("**", start) ? "**" : "*";
    if (!opens(text, start, marker)) {
      return Optional.empty();
    }
    int from = start + marker.length();
    for (int i = text.indexOf(marker, from); i >= 0; i = text.indexOf(marker, i + 1)) {
      if (closes(text, i, marker)) {
        List<Inline> content = parse(text.substring(from, i), false);
        Inline styled = new Inline.Styled(marker.length() == 2 ? "strong" : "em", content);
        return styled.text().isEmpty()
            ? Optional.empty()
            : Optional.of(new Spans.Span(styled, i + marker.length()));
      } else if (opens(text, i, marker)) {
        break;
      }
    }
    return Optional.empty();
  }

  private static boolean opens(String text, int at, String marker) {
    return borders(text, at - 1, BEFORE_MARKUP)
        && !borders(text, at + marker.length(), "*)]}\"',./");
  }

  private static boolean closes(String text, int at, String marker) {
    return !borders(text, at - 1, "\\*") && borders(text, at + marker.length(), AFTER_MARKUP);
  }

  private static boolean borders(String text, int at, String punctuation) {
    return at < 0
        || at >= text.length()
        || Character.isWhitespace(text.charAt(at))
        || punctuation.indexOf(text.charAt(at)) >= 0;
  }
}
