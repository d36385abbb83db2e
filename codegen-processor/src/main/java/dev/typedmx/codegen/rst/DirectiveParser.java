package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what starts with two dots: directives and footnotes. */
final class DirectiveParser {
  private static final Pattern DIRECTIVE =
      Pattern.compile(" *+\\.\\. +(?:([A-Za-z][\\w-]*+) ?::|(\\[[\\w#*.-]++])(?!\\S)) *+(.*)");
  private static final Pattern OPTION =
      Pattern.compile(" *+:(?:linenos|nowrap|label|name|class|emphasize-lines):(?: .*)?");

  private final Lines lines;
  private final BlockParser parser;

  DirectiveParser(Lines lines, BlockParser parser) {
    this.lines = lines;
    this.parser = parser;
  }

  static boolean startsAt(String line) {
    return DIRECTIVE.matcher(line).matches();
  }

  List<Block> parse() {
    String line = lines.next();
    Matcher directive = DIRECTIVE.matcher(line);
    if (!directive.matches()) {
      throw new IllegalStateException("Not at a directive: " + line);
    }
    int indent = Lines.indent(line);
    String argument = directive.group(3);
    if (directive.group(1) == null) {
      return parser.nested(body((directive.group(2) + " " + argument).strip(), indent));
    }
    lines.takeWhile(option -> OPTION.matcher(option).matches());
    String name = directive.group(1).toLowerCase(Locale.ROOT);
    return switch (name) {
      case "math" -> math(argument, indent);
      case "code", "code-block", "sourcecode", "doctest", "parsed-literal" ->
          code(argument, indent);
      case "warning", "caution", "danger", "error", "attention", "deprecated" ->
          admonition(name, true, body(argument, indent));
      case "seealso" -> admonition("see also", false, body(argument, indent));
      case "versionadded" -> admonition("added in version", false, body(argument, indent));
      case "versionchanged" -> admonition("changed in version", false, body(argument, indent));
      default -> admonition(name, false, body(argument, indent));
    };
  }

  private List<String> body(String argument, int indent) {
    return Lines.hanging(argument, lines.takeDeeperThan(indent));
  }

  private List<Block> admonition(String name, boolean warning, List<String> body) {
    String label = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    return List.of(new Block.Admonition(label, warning, parser.nested(body)));
  }

  private List<Block> code(String argument, int indent) {
    boolean language = argument.matches("[\\w+#-]*");
    return BlockParser.literal(Lines.hanging(language ? "" : argument, lines.takeBodyOf(indent)));
  }

  private List<Block> math(String argument, int indent) {
    List<String> body = new ArrayList<>();
    // Text that is indented less than the formula, after a blank line, is prose again.
    int margin = Math.max(indent + 1, Lines.indent(lines.peekText()));
    do {
      body.addAll(lines.takeWhile(line -> Lines.indent(line) > indent));
      body.addAll(lines.takeWhile(String::isEmpty));
    } while (Lines.indent(lines.peek(0)) >= margin);
    List<String> formula = Lines.dedent(Lines.hanging(argument, body));
    if (Tex.isPseudoCode(formula)) {
      return BlockParser.literal(formula.stream().filter(line -> !Tex.isDelimiter(line)).toList());
    }
    String tex = Tex.display(formula);
    return tex.isBlank() ? List.of() : List.of(new Block.Formula(tex));
  }
}
