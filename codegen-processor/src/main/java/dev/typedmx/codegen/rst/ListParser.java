package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads bullet, numbered, definition and field lists. */
final class ListParser {
  private static final Pattern ITEM =
      Pattern.compile("(?:[-*+\\u2022]|#\\.|\\(?(\\d{1,3})[.)]) +(\\S.*)");
  private static final Pattern TYPED = Pattern.compile("(\\*{0,2}\\w++(?:, \\w+){0,8}) : (.+)");
  private static final Pattern FIELD = Pattern.compile(":(\\w[\\w ]{0,60}):(?: +(.*))?");
  private static final Pattern TERM = Pattern.compile("\\S++(?: \\S++){0,2}(?<![.,:;\\\\])");

  private final Lines lines;
  private final BlockParser parser;

  ListParser(Lines lines, BlockParser parser) {
    this.lines = lines;
    this.parser = parser;
  }

  static boolean startsAt(String line) {
    return ITEM.matcher(line).matches();
  }

  /** Tells whether a line starts a list even though no blank line precedes it. */
  static boolean interrupts(String previous, String line) {
    Matcher item = ITEM.matcher(line);
    if (!item.matches()) {
      return FIELD.matcher(line).matches();
    }
    // "1) this, 2) that" counts within a sentence, and a wrapped sum may start a line with a plus.
    return item.group(1) == null
        ? !line.startsWith("+") || previous.endsWith(":")
        : item.group(1).equals("1") && previous.endsWith(":") && !line.contains(" 2) ");
  }

  static boolean definitionStartsAt(Lines lines) {
    String line = lines.peek(0);
    String next = lines.peek(1);
    if (TYPED.matcher(line).matches()) {
      return !lines.atStart() || next.startsWith(" ") || TYPED.matcher(next).matches();
    }
    return FIELD.matcher(line).matches()
        || (TERM.matcher(line).matches() && next.startsWith(" ") && !startsAt(next.strip()));
  }

  Block items() {
    List<List<Block>> items = new ArrayList<>();
    OptionalInt start = number(lines.peek(0));
    while (lines.skipBlank()) {
      Matcher item = ITEM.matcher(lines.peek(0));
      if (!item.matches() || (!items.isEmpty() && !continues(start, items.size()))) {
        break;
      }
      lines.next();
      items.add(parser.nested(body(item.group(2), item.start(2))));
    }
    return new Block.Items(start, List.copyOf(items));
  }

  /** A number out of sequence starts a new list, so that it is still the number shown. */
  private boolean continues(OptionalInt start, int count) {
    OptionalInt number = number(lines.peek(0));
    return start.isPresent() == number.isPresent()
        && (number.orElse(1) == 1 || number.orElse(1) == start.orElse(1) + count);
  }

  private static OptionalInt number(String line) {
    Matcher item = ITEM.matcher(line);
    if (item.matches() && item.group(1) != null) {
      return OptionalInt.of(Integer.parseInt(item.group(1)));
    }
    return line.startsWith("#") ? OptionalInt.of(1) : OptionalInt.empty();
  }

  private List<String> body(String first, int column) {
    List<String> body = new ArrayList<>(List.of(first));
    for (String line : lines.takeDeeperThan(0)) {
      body.add(line.substring(Math.min(column, Lines.indent(line))));
    }
    return body;
  }

  Block definitions() {
    List<Block.Definition> entries = new ArrayList<>();
    do {
      String line = lines.next();
      List<String> body = lines.takeDeeperThan(0);
      Matcher field = FIELD.matcher(line);
      Matcher typed = TYPED.matcher(line);
      if (field.matches()) {
        entries.add(
            entry(field.group(1), Lines.hanging(line.substring(field.end(1) + 1).strip(), body)));
      } else if (typed.matches() && Lines.dedent(body).isEmpty()) {
        entries.add(entry(typed.group(1), List.of(typed.group(2).strip())));
      } else {
        entries.add(entry(line, body));
      }
    } while (lines.skipBlank()
        && !startsAt(lines.peek(0))
        && !DirectiveParser.startsAt(lines.peek(0))
        && definitionStartsAt(lines));
    return new Block.Definitions(List.copyOf(entries));
  }

  private Block.Definition entry(String term, List<String> body) {
    List<Inline> content = parser.inline(term);
    return new Block.Definition(
        content.isEmpty() ? List.of(new Inline.Text(term)) : content, parser.nested(body));
  }
}
