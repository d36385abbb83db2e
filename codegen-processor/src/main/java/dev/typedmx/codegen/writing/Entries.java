package dev.typedmx.codegen.writing;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.Documentation.Entry;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import dev.typedmx.codegen.rst.RstDocument;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The Javadoc of one argument. */
final class Entries {
  private Entries() {}

  /** A term and its definition, in the form of Python's {@code build_param_doc}. */
  static String item(Entry entry, String remark, Function<String, Optional<String>> mentions) {
    RstDocument description = RstDocument.parse(entry.description());
    return "<dt>"
        + Html.code(entry.key() + " : " + entry.type())
        + "</dt>\n"
        + (description.isEmpty() ? "" : "<dd>" + description.toFragment(mentions) + "</dd>\n")
        + (remark.isEmpty() ? "" : "<dd class=\"java\">" + remark + "</dd>\n");
  }

  /** The argument's first sentence, for its {@code @param} tag. */
  static String brief(Documentation docs, Argument argument) {
    Optional<Entry> entry = docs.entryOf(argument);
    if (entry.isEmpty()) {
      return "the array that receives the result";
    }
    String summary = RstDocument.parse(entry.get().descriptionOf(argument)).summary();
    return summary.isEmpty()
        ? "the operator's " + Html.code(entry.get().key())
        : RstDocument.escape(summary);
  }

  /** What holds when an option is not set, as a Java programmer would write it. */
  static String unset(Entry entry, Argument option) {
    String text = entry.defaultText();
    if (text == null || text.equals("None") || text.equals("[]") || text.isEmpty()) {
      return "not set";
    }
    ValueType type = option.type();
    if (type == Plain.BOOLEAN) {
      return Html.code(String.valueOf(text.matches("1|[Tt]rue") != option.negated()));
    }
    if (type instanceof ValueType.Choice choice) {
      return Html.code(choice.constantFor(text).orElse(text));
    }
    if (type instanceof ValueType.DTypes) {
      return Html.code(text.toUpperCase(Locale.ROOT));
    }
    return Html.code(type.erasure().equals("double") ? shortReal(text) : text);
  }

  /** The library prints the float 0.9 as 0.899999976. */
  private static String shortReal(String text) {
    return text.matches("-?\\d+\\.\\d{6,}(?:e[-+]?\\d{1,2})?")
        ? new BigDecimal(text, new MathContext(6)).stripTrailingZeros().toString()
        : text;
  }
}
