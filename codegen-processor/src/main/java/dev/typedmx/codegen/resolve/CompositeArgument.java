package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.JavaType;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.overrides.ArgumentEdit;
import dev.typedmx.codegen.overrides.ArgumentEdit.Use;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.TypeString;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a composite, as its entry declares it.
 *
 * @param use required, an option, or fixed
 * @param text the default or the fixed value, as it was written
 * @param literal the same in Java's words
 * @param varargs whether the caller lists its entries one by one
 */
record CompositeArgument(
    Argument argument,
    Use use,
    @Nullable String text,
    @Nullable String literal,
    boolean varargs,
    String description) {
  private static final Pattern EITHER = Pattern.compile("(.+) as (\\S+)");
  private static final String CHOICES = "choices";
  private static final String VARARGS = "long...";

  /** The argument, unless its type is at fault. */
  static Optional<CompositeArgument> of(String key, Form form, Report report) {
    ArgumentEdit edit = form.edit(key);
    String where = requireNonNullElse(edit.where(), form.where());
    Use use = requireNonNullElse(edit.use(), new Use.Required());
    if (edit.negated() != null
        || edit.sets() != null
        || use instanceof Use.CountOf
        || use instanceof Use.Hidden) {
      report.add(
          where,
          Problem.UNSENDABLE,
          "a composite's argument",
          "\"negated\", \"sets\", \"countOf\" or \"hidden\"",
          "leave that to its body");
    }
    String name = requireNonNullElse(edit.name(), key);
    String words = requireNonNullElse(edit.type(), CHOICES);
    ValueType type = type(words, edit, name).orElse(null);
    if (type == null) {
      if (edit.type() == null) {
        report.add(
            where,
            Problem.MISSING_FIELD,
            "type",
            "a type such as \"NDArray\", \"double\" or \"int\"");
      } else {
        report.add(where, Problem.BAD_TYPE, words);
      }
      return Optional.empty();
    }
    String text =
        use instanceof Use.Option option
            ? option.fallback()
            : use instanceof Use.Fixed fixed ? fixed.text() : null;
    // The enum of a fixed value would have no class to be nested in.
    boolean nested = use instanceof Use.Fixed && type.choice().isPresent();
    String literal =
        text == null || nested ? null : literal(type.alternatives().get(0), text).orElse(null);
    if (text != null && literal == null) {
      report.add(
          where,
          Problem.BAD_VALUE,
          text,
          "a boolean, a finite number or an enum's constant, as its type needs; an option of any other type takes \"required\": false");
    }
    Argument argument =
        new Argument(
            key,
            JavaNames.member(name),
            type,
            Argument.NO_SLOT,
            false,
            false,
            form.writes().contains(key),
            Map.of());
    return Optional.of(
        new CompositeArgument(
            argument,
            use,
            text,
            literal,
            words.equals(VARARGS),
            requireNonNullElse(edit.description(), "")));
  }

  /** Its line in the method's comment. */
  Documentation.Entry entry() {
    String key = argument.key();
    String shown = argument.type() instanceof ValueType.Choice ? literal : text;
    String type =
        argument.type().alternatives().stream().map(ValueType::erasure).collect(joining(" or "))
            + (use instanceof Use.Option ? ", optional" : "")
            + (shown == null ? "" : ", default=" + shown);
    return new Documentation.Entry(
        key, type, description, Map.of(key, description), null, shown, false);
  }

  private static Optional<ValueType> type(String words, ArgumentEdit edit, String name) {
    Matcher either = EITHER.matcher(words);
    if (!either.matches()) {
      return words.equals(VARARGS) ? Optional.of(ValueType.Plain.LONGS) : single(words, edit, name);
    }
    String[] each = either.group(1).split("\\|", -1);
    List<ValueType> types =
        Stream.of(each).flatMap(word -> single(word.strip(), edit, name).stream()).toList();
    return types.stream().map(ValueType::erasure).distinct().count() == each.length
            && SourceVersion.isName(either.group(2))
        ? Optional.of(new ValueType.Either(types, either.group(2)))
        : Optional.empty();
  }

  private static Optional<ValueType> single(String word, ArgumentEdit edit, String name) {
    if (word.equals(JavaType.REAL_ROWS.name())) {
      return Optional.of(new ValueType.Declared(JavaType.REAL_ROWS));
    }
    return word.equals(CHOICES)
        ? ValueTypes.of(new TypeString("", ""), edit, name)
        : ValueTypes.of(word, name);
  }

  private static Optional<String> literal(ValueType type, String text) {
    String constant = JavaNames.constant(text);
    if (type instanceof ValueType.Choice choice) {
      return choice.members().stream()
          .map(ValueType.Member::constant)
          .filter(constant::equals)
          .findFirst();
    }
    if (!(type instanceof ValueType.Plain)) {
      return Optional.of(constant).filter(SourceVersion::isName);
    }
    return type == ValueType.Plain.BOOLEAN
        ? Optional.of(text).filter(word -> word.matches("true|false"))
        : ValueTypes.number(type.erasure(), text);
  }
}
