package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Documentation.Entry;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.prose.Wording;
import dev.typedmx.codegen.rst.RstDocument;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The Javadoc of one argument. */
final class Entries {
  private static final Pattern LONG_REAL = Pattern.compile("\\d+\\.\\d{6,}(?:e[-+]?\\d{1,2})?");

  private Entries() {}

  /**
   * A term and its definition: the form of Python's {@code build_param_doc}, with Java's name, type
   * and default. The native name follows, since graphs and the library's errors have it.
   */
  static String item(Method method, Entry entry, Argument argument, Links links) {
    RstDocument description = links.wording(method).document(entry.descriptionOf(argument));
    String use =
        method.signature().options().contains(argument)
            ? "optional" + fallback(entry, argument).map(text -> ", default=" + text).orElse("")
            : "required";
    boolean renamed = entry.isNative() && !argument.name().equals(entry.key());
    return "<dt>"
        + Html.code(argument.name() + " : " + type(argument.type()) + ", " + use)
        + "</dt>\n"
        + (description.isEmpty()
            ? ""
            : "<dd>" + description.toFragment(links.from(method)) + "</dd>\n")
        + (renamed
            ? "<dd class=\"native\">Native name: "
                + Html.code(entry.key())
                + (argument.negated() ? ", which means the opposite" : "")
                + ".</dd>\n"
            : "");
  }

  private static String type(ValueType type) {
    if (type instanceof ValueType.Either either) {
      return either.alternatives().stream().map(Entries::type).collect(joining(" or "));
    } else if (type instanceof ValueType.Choice choice) {
      return choice.members().stream()
          .map(member -> choice.erasure() + "." + member.constant())
          .collect(joining(", ", "{", "}"));
    } else if (type == Plain.INT_COUNT || type == Plain.LONG_COUNT) {
      return type.erasure() + " (non-negative)";
    }
    return type == Plain.ARRAYS ? "List<NDArray>" : type.erasure();
  }

  /** The first sentence of the argument's description, as plain text. */
  static String summary(Method method, Entry entry, Argument argument) {
    return Wording.of(method).document(entry.descriptionOf(argument)).summary();
  }

  /** That sentence, for the argument's {@code @param} tag. */
  static String brief(Method method, Argument argument) {
    Optional<Entry> entry = method.documentation().entryOf(argument);
    if (entry.isEmpty()) {
      return "the array that receives the result";
    }
    String summary = summary(method, entry.get(), argument);
    return summary.isEmpty()
        ? "the operator's " + Html.code(argument.name())
        : RstDocument.escape(summary);
  }

  /** What holds when an option is not set. */
  static String unset(Entry entry, Argument option) {
    return fallback(entry, option).map(Html::code).orElse("not set");
  }

  /** An option's default, as a Java programmer would write it. */
  private static Optional<String> fallback(Entry entry, Argument option) {
    String text = entry.defaultText();
    if (text == null || text.matches("None|\\[]|\\(\\)|")) {
      return Optional.empty();
    }
    ValueType type = option.type().alternatives().get(0);
    if (type == Plain.BOOLEAN) {
      return Optional.of(String.valueOf(text.matches("1|[Tt]rue") != option.negated()));
    } else if (type instanceof ValueType.Choice choice) {
      return Optional.of(choice.erasure() + "." + choice.constantFor(text).orElse(text));
    } else if (type instanceof ValueType.DTypes) {
      return Optional.of("DType." + text.toUpperCase(Locale.ROOT));
    } else if (type == Plain.TEXT || type == Plain.PATH) {
      return Optional.of('"' + text + '"');
    }
    // The library prints the float 0.9 as 0.899999976.
    return Optional.of(
        LONG_REAL
            .matcher(text.replaceAll(", ?", ", "))
            .replaceAll(
                real ->
                    new BigDecimal(real.group(), new MathContext(6))
                        .stripTrailingZeros()
                        .toString()));
  }
}
