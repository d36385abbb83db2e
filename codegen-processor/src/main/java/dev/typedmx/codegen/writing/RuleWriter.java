package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.typedmx.codegen.expressions.Definition;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.rules.Line;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a shape rule for the checker, and for people. */
final class RuleWriter {
  private static final ClassName SHAPE_RULE = ClassName.get("dev.typedmx.spi", "ShapeRule");
  private static final Pattern CODE = Pattern.compile("<code>(.*?)</code>");
  private static final Pattern WORD = Pattern.compile("\\w+");

  private RuleWriter() {}

  /** Each line is a constant of its own, which a class file keeps once for all that share it. */
  static List<AnnotationSpec> annotations(List<String> lines) {
    CodeBlock texts =
        lines.stream().map(line -> CodeBlock.of("$S", line)).collect(CodeBlock.joining(",\n"));
    return lines.isEmpty()
        ? List.of()
        : List.of(
            AnnotationSpec.builder(SHAPE_RULE).addMember("value", "{$>$>$L$<$<}", texts).build());
  }

  /** For a method with no example to show it on: the rule as written, without its guards. */
  static String comment(List<String> rule) {
    List<String> lines = withoutAliases(rule);
    List<String> items = new ArrayList<>();
    String needs =
        fields(lines, Line.NEED)
            .map(need -> wording(need[2], need[3]))
            .distinct()
            .collect(joining("; "));
    if (!needs.isEmpty()) {
      items.add("Needs " + needs + ".");
    }
    for (Line part : List.of(Line.SHAPE, Line.DTYPE)) {
      String results =
          fields(lines, part).map(line -> Html.code(line[1])).collect(joining(", then "));
      if (!results.isEmpty()) {
        items.add("Gives the " + part.name().toLowerCase(Locale.ROOT) + " " + results + ".");
      }
    }
    String definitions = definitions(lines, String.join(" ", items));
    return items.isEmpty()
        ? ""
        : items.stream()
                .collect(joining("</li>\n<li>", "<h4>Shapes</h4>\n<ul>\n<li>", "</li>\n</ul>\n"))
            + (definitions.isEmpty() ? "\n" : "<p><small>Here " + definitions + ".</small>\n\n");
  }

  /** A result that is just a name is given by its definition. */
  static List<String> withoutAliases(List<String> rule) {
    Map<String, String> meanings = new HashMap<>();
    fields(rule, Line.LET)
        .forEach(let -> meanings.put(Line.SHAPE.with(let[1]), Line.SHAPE.with(let[2])));
    return rule.stream().map(line -> meanings.getOrDefault(line, line)).toList();
  }

  /** Those that a text uses, and those that they use. */
  private static String definitions(List<String> lines, String text) {
    Map<String, String[]> left = new HashMap<>();
    fields(lines, Line.LET).forEach(let -> left.put(Definition.nameOf(let[1]), let));
    List<String> shown = new ArrayList<>();
    Deque<String> texts =
        new ArrayDeque<>(CODE.matcher(text).results().map(code -> code.group(1)).toList());
    while (!texts.isEmpty()) {
      for (Matcher word = WORD.matcher(texts.remove()); word.find(); ) {
        String[] let = left.remove(word.group());
        if (let != null) {
          shown.add(Html.code(let[1] + " = " + let[2]));
          texts.add(let[2]);
        }
      }
    }
    return String.join(";\n", shown);
  }

  /** The parts of a wording alternate between words and expressions. */
  private static String wording(String claim, String says) {
    String[] parts = says.equals(claim) ? new String[] {"", claim} : says.split("[{}]", -1);
    return IntStream.range(0, parts.length)
        .mapToObj(i -> i % 2 == 0 ? RstDocument.escape(parts[i]) : Html.code(parts[i]))
        .collect(joining());
  }

  static Stream<String[]> fields(List<String> lines, Line kind) {
    return lines.stream()
        .filter(line -> line.startsWith(kind + "\t"))
        .map(line -> line.split("\t", -1));
  }
}
