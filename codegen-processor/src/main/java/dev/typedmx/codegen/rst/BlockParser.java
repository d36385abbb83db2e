package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the blocks at one level of nesting, and leaves each special kind to its own parser. */
final class BlockParser {
  static final int MAX_DEPTH = 12;

  private static final Pattern RULE = Pattern.compile("([-=~^*#+_])\\1{2,}+");
  private static final Pattern HEADING = Pattern.compile("#{1,6} +(\\S.*)");
  private static final Pattern FENCE = Pattern.compile("```[\\w+-]*");
  private static final Pattern LABEL =
      Pattern.compile("(Examples?(?: \\d+)?|References?|Returns|Parameters|Args) ?::?");
  private static final Pattern NOTE = Pattern.compile("(Note|Warning)::");

  private final Lines lines;
  private final InlineParser inlines;
  private final int depth;
  private final List<Block> blocks = new ArrayList<>();

  private BlockParser(Lines lines, InlineParser inlines, int depth) {
    this.lines = lines;
    this.inlines = inlines;
    this.depth = depth;
  }

  static List<Block> parse(List<String> source) {
    Targets targets = new Targets(source);
    Lines lines = new Lines(source.stream().filter(line -> !targets.isUsedTarget(line)).toList());
    return new BlockParser(lines, new InlineParser(targets), 0).blocks();
  }

  List<Block> nested(List<String> body) {
    return depth < MAX_DEPTH
        ? new BlockParser(new Lines(body), inlines, depth + 1).blocks()
        : literal(body);
  }

  List<Inline> inline(String text) {
    return inlines.parse(text);
  }

  static List<Block> literal(List<String> body) {
    String text = String.join("\n", Lines.dedent(body));
    return text.isEmpty() ? List.of() : List.of(new Block.Literal(text));
  }

  private List<Block> blocks() {
    while (lines.skipBlank()) {
      blocks.addAll(next());
    }
    return List.copyOf(blocks);
  }

  private List<Block> next() {
    String line = lines.peek(0);
    if (DirectiveParser.startsAt(line)) {
      return new DirectiveParser(lines, this).parse();
    } else if (line.startsWith(" ")) {
      return indented();
    } else if (FENCE.matcher(line).matches()) {
      lines.next();
      List<String> code = lines.takeWhile(l -> !l.strip().equals("```"));
      lines.next();
      return literal(code);
    } else if (TableParser.startsAt(line)) {
      return new TableParser(lines, this).parse();
    } else if (RULE.matcher(line).matches()) {
      lines.next();
      return List.of();
    } else if (ListParser.startsAt(line)) {
      return List.of(new ListParser(lines, this).items());
    } else if (isUnderlined()) {
      List<Block> title = title(lines.next());
      lines.next();
      return title;
    } else if (LABEL.matcher(line).matches()) {
      return labelled();
    } else if (NOTE.matcher(line).matches()) {
      String label = lines.next().replace(":", "");
      return List.of(
          new Block.Admonition(label, label.equals("Warning"), nested(lines.takeBodyOf(0))));
    }
    Matcher heading = HEADING.matcher(line);
    if (heading.matches() && lines.peek(1).isEmpty()) {
      lines.next();
      return title(heading.group(1));
    } else if (BareCode.startsAt(lines)) {
      return literal(BareCode.take(lines));
    } else if (ListParser.definitionStartsAt(lines)) {
      return List.of(new ListParser(lines, this).definitions());
    }
    return paragraph();
  }

  private boolean isUnderlined() {
    return RULE.matcher(lines.peek(1)).matches() && !FENCE.matcher(lines.peek(1)).matches();
  }

  private List<Block> title(String text) {
    List<Inline> content = inline(text);
    return content.isEmpty() ? List.of() : List.of(new Block.Title(content));
  }

  private List<Block> labelled() {
    String label = lines.next();
    blocks.addAll(title(label.replace(":", "").strip() + ":"));
    String first = lines.peekText();
    boolean code =
        label.endsWith("::")
            || (label.startsWith("Example") && !ListParser.startsAt(first.strip()));
    return code && !DirectiveParser.startsAt(first) ? literal(lines.takeDeeperThan(0)) : List.of();
  }

  /** Indentation is mostly an accident of the C++ source, so only a short display is set off. */
  private List<Block> indented() {
    List<String> body = lines.takeDeeperThan(0);
    if (BareCode.isAll(body)) {
      return literal(body);
    }
    List<Block> inner = nested(body);
    boolean display =
        !blocks.isEmpty()
            && inner.size() == 1
            && inner.get(0) instanceof Block.Paragraph only
            && !Inline.plain(only.content()).endsWith(".");
    return display ? List.of(new Block.Quote(inner)) : inner;
  }

  private List<Block> paragraph() {
    List<String> text = new ArrayList<>();
    String last;
    do {
      last = lines.next();
      text.add(last.strip());
    } while (!last.endsWith("::") && !endsParagraph(last));
    boolean introducesCode = last.endsWith("::");
    if (introducesCode) {
      text.set(text.size() - 1, withoutMarker(last.strip()));
    }
    List<Inline> content = inlines.parseLines(text);
    if (!content.isEmpty()) {
      blocks.add(new Block.Paragraph(content));
    }
    return introducesCode ? literal(lines.takeBodyOf(Lines.indent(last))) : List.of();
  }

  private static String withoutMarker(String line) {
    String text = line.substring(0, line.length() - 2);
    return text.isEmpty() || text.endsWith(" ") || text.endsWith(".") || text.endsWith(":")
        ? text.strip()
        : text + ":";
  }

  /** Authors often leave out the blank line before a block. */
  private boolean endsParagraph(String previous) {
    String line = lines.peek(0).strip();
    return line.isEmpty()
        || line.startsWith(">>>")
        || DirectiveParser.startsAt(line)
        || ListParser.interrupts(previous, line)
        || (previous.endsWith(":") && TableParser.startsAt(line))
        || LABEL.matcher(line).matches()
        || NOTE.matcher(line).matches()
        || FENCE.matcher(line).matches()
        || isUnderlined();
  }
}
