package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the inline markup that holds no other markup: code, roles, references and links. */
final class Spans {
  /** An inline, and the index after its markup. */
  record Span(Inline inline, int end) {}

  private static final Pattern LITERAL =
      Pattern.compile("```([^`]++)```|``([^`].{0,1000}?)``(?!`)", Pattern.DOTALL);
  private static final Pattern SCRIPTED =
      Pattern.compile("`((?:[^`]{0,80}:su[bp]:`[^`]{1,40}`){1,8}[^`]{0,80})`");
  private static final Pattern INTERPRETED =
      Pattern.compile(
          "(?::([a-z][a-z:-]{0,30}):|(?<!\\w))`([^`]++)`(?:(_{1,2})(?!\\w)|`(?=[\\s.,]))?");
  private static final Pattern TITLED = Pattern.compile("(?:([^<]*) )?<([^<>]++)>");
  private static final Pattern MARKDOWN_LINK =
      Pattern.compile("\\[([^\\[\\]]++)]\\((https?://[^\\s()]++)\\)");
  private static final Pattern FOOTNOTE = Pattern.compile("(\\[[\\w#*.-]++])_(?!\\w)");
  private static final Pattern URL = Pattern.compile("https?://[!-~&&[^<>\"`]]{1,2000}+");
  private static final Pattern NAMED = Pattern.compile("([A-Za-z\\d]++)_(?!\\w)");

  private final Targets targets;

  Spans(Targets targets) {
    this.targets = targets;
  }

  Optional<Span> at(String text, int i) {
    char c = text.charAt(i);
    if (c == '`' || c == ':') {
      return match(LITERAL, text, i)
          .flatMap(m -> span(m, m.group(m.group(1) == null ? 2 : 1), Spans::code))
          .or(() -> match(SCRIPTED, text, i).flatMap(m -> span(m, m.group(1), Spans::formula)))
          .or(
              () ->
                  match(INTERPRETED, text, i)
                      .flatMap(m -> span(m, m.group(2), s -> interpreted(m, s))));
    } else if (c == '[') {
      return match(FOOTNOTE, text, i)
          .flatMap(m -> span(m, m.group(1), Inline.Text::new))
          .or(
              () ->
                  match(MARKDOWN_LINK, text, i)
                      .flatMap(m -> span(m, m.group(1), s -> link(s, m.group(2)))));
    } else if (i > 0
        && (Character.isLetterOrDigit(text.charAt(i - 1)) || text.charAt(i - 1) == '_')) {
      return Optional.empty();
    }
    return match(URL, text, i)
        .flatMap(Spans::bareUrl)
        .or(() -> match(NAMED, text, i).flatMap(this::named));
  }

  private static Optional<Matcher> match(Pattern pattern, String text, int at) {
    Matcher matcher = pattern.matcher(text).region(at, text.length()).useTransparentBounds(true);
    return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
  }

  private static Optional<Span> span(Matcher match, String content, Function<String, Inline> kind) {
    String line = content.replaceAll("[\n\f]", " ").strip();
    return line.isEmpty() ? Optional.empty() : Optional.of(new Span(kind.apply(line), match.end()));
  }

  private Inline interpreted(Matcher match, String content) {
    String role = match.group(1);
    Matcher titled = TITLED.matcher(content);
    boolean hasTarget = titled.matches();
    String target = hasTarget ? titled.group(2) : content;
    String title = hasTarget && titled.group(1) != null ? titled.group(1).strip() : target;
    if (role == null && match.group(3) == null) {
      return hasTarget && Targets.webAddress(target).isPresent()
          ? link(title, target)
          : code(content);
    } else if (role == null) {
      return hasTarget
          ? link(title, target)
          : targets.url(content).map(url -> link(content, url)).orElse(new Inline.Text(content));
    }
    return switch (role) {
      case "math" -> formula(content);
      case "sub", "subscript" -> styled("sub", content);
      case "sup", "superscript" -> styled("sup", content);
      case "emphasis" -> styled("em", content);
      case "strong" -> styled("strong", content);
      case "code", "literal" -> code(content);
      default ->
          hasTarget && !title.isBlank() ? new Inline.Code(title, name(target)) : mention(content);
    };
  }

  private static Inline styled(String tag, String content) {
    return new Inline.Styled(tag, List.of(new Inline.Text(content)));
  }

  private static Inline formula(String tex) {
    return new Inline.Formula(Tex.inline(tex));
  }

  private static Inline code(String content) {
    return new Inline.Code(content, name(content));
  }

  /** A tilde asks for the last part of a dotted name alone. */
  private static Inline mention(String content) {
    return content.matches("~[\\w.]*\\w(?:\\(\\))?")
        ? new Inline.Code(
            content.substring(Math.max(content.lastIndexOf('.'), 0) + 1), name(content))
        : code(content);
  }

  private static String name(String mention) {
    return mention.replaceAll("^~|\\(\\)$", "");
  }

  private static Inline link(String title, String address) {
    return Targets.webAddress(address.replace(" ", ""))
        .<Inline>map(url -> new Inline.Link(title, url))
        .orElse(new Inline.Text(title.equals(address) ? title : title + " (" + address + ")"));
  }

  private Optional<Span> named(Matcher match) {
    return targets
        .url(match.group(1))
        .map(url -> new Span(new Inline.Link(match.group(1), url), match.end()));
  }

  /** Punctuation at the end of an address belongs to the sentence. */
  private static Optional<Span> bareUrl(Matcher match) {
    String found = match.group();
    long unopened = found.chars().map(c -> c == ')' ? 1 : c == '(' ? -1 : 0).sum();
    int end = found.length();
    while (".,;:!?'*]".indexOf(found.charAt(end - 1)) >= 0
        || (found.charAt(end - 1) == ')' && unopened-- > 0)) {
      end--;
    }
    String address = found.substring(0, end);
    return Optional.of(new Span(link(address, address), match.start() + end));
  }
}
