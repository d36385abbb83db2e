package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import dev.typedmx.ArrayType;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Example;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.rules.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The section of a method's comment that gives shapes and dtypes: the types that its rule gives the
 * example's calls, and then the rule in words.
 */
final class TypeSection {
  private static final Pattern COPIED = Pattern.compile("(\\w+)\\.shape");
  private static final Pattern BLANK = Pattern.compile("\\{(\\[?)(\\w+)(]?)}");

  private final Method method;
  private final Example example;
  private final List<String> rule;

  private TypeSection(Method method, Example example, List<String> rule) {
    this.method = method;
    this.example = example;
    this.rule = RuleWriter.withoutAliases(rule);
  }

  static String of(Method method, Example example, List<String> rule) {
    return new TypeSection(method, example, rule).write();
  }

  private String write() {
    List<String> items = new ArrayList<>();
    example.inputs().forEach((name, type) -> items.add(Html.code(name) + " is " + code(type)));
    for (Example.Typing typing : example.typings()) {
      items.add(Html.code(typing.call()) + " gives " + results(typing));
    }
    List<String> sentences = new ArrayList<>();
    if (items.stream().anyMatch(item -> item.contains("?"))) {
      sentences.add("A <code>?</code> is an extent that is known only when the call runs.");
    }
    Optional<String> shape = shape();
    shape.ifPresent(sentences::add);
    for (String sentence : example.dtypes()) {
      sentences.add(inline(shape.isEmpty() ? sentence : sentence.replace("The result ", "It ")));
    }
    needs().ifPresent(sentences::add);
    return items.stream()
            .collect(
                joining(
                    "</li>\n<li>",
                    "<h4>Shapes and dtypes</h4>\n<ul class=\"types\">\n<li>",
                    "</li>\n</ul>\n"))
        + (sentences.isEmpty() ? "" : "<p>" + String.join("\n", sentences) + "\n")
        + "\n";
  }

  private String results(Example.Typing typing) {
    List<ArrayType> types = typing.results();
    Result result = method.signature().result();
    if (result instanceof Result.Parts parts) {
      return IntStream.range(0, Math.min(types.size(), parts.parts().size()))
          .mapToObj(i -> Html.code(parts.parts().get(i).name()) + " as " + code(types.get(i)))
          .collect(joining(", "));
    }
    if (types.isEmpty()) {
      return result instanceof Result.Truth ? "a boolean" : "nothing";
    }
    String all = types.stream().map(TypeSection::code).collect(joining(", "));
    return result instanceof Result.Arrays
        ? typing.counted() ? "a list of " + all : "a list of arrays"
        : all;
  }

  /** The rules that hold for any number of axes, which one call cannot show. */
  private Optional<String> shape() {
    List<Argument> arrays =
        method.signature().required().stream().filter(a -> a.type() == Plain.ARRAY).toList();
    if (arrays.isEmpty() || !(method.signature().result() instanceof Result.Array)) {
      return Optional.empty();
    }
    String shape = RuleWriter.fields(rule, Line.SHAPE).map(line -> line[1]).collect(joining());
    if (shape.equals("broadcast(shapes)") && arrays.size() > 1) {
      return Optional.of("The result has the shape to which the arrays broadcast.");
    }
    Matcher copied = COPIED.matcher(shape);
    return (shape.equals("first.shape") || shape.equals("broadcast(shapes)")
            ? Optional.of(arrays.get(0).name())
            : copied.matches() ? javaName(copied.group(1)) : Optional.<String>empty())
        .map(name -> "The result has the shape of " + Html.code(name) + ".");
  }

  /**
   * A need whose words hold a formula is left to the types above, which show it. One that is only
   * for arrays with no axes would read as if it were for all.
   */
  private Optional<String> needs() {
    String needs =
        RuleWriter.fields(rule, Line.NEED)
            .filter(need -> need[1].equals("shape") || example.dtypeNeeds().contains(need[3]))
            .filter(need -> !need[3].equals(need[2]) && !need[2].endsWith(".ndim == 0"))
            .map(need -> BLANK.matcher(need[3]).replaceAll(this::filled))
            .filter(words -> !words.contains("{"))
            .distinct()
            .collect(joining("; "));
    String lead =
        method.signature().options().isEmpty() ? "The call" : "Depending on its options, the call";
    return needs.isEmpty() ? Optional.empty() : Optional.of(inline(lead + " needs " + needs + "."));
  }

  private String filled(MatchResult blank) {
    return javaName(blank.group(2)).map(name -> "``$1" + name + "$3``").orElse("$0");
  }

  private Optional<String> javaName(String key) {
    return method.signature().arguments().stream()
        .filter(argument -> argument.key().equals(key))
        .map(Argument::name)
        .findFirst();
  }

  private static String inline(String text) {
    return RstDocument.parse(text).toFragment(name -> Optional.empty());
  }

  private static String code(ArrayType type) {
    return Html.code(type.toString());
  }
}
