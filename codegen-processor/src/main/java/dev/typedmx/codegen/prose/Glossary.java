package dev.typedmx.codegen.prose;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.spec.Convention;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What each native word is in Java, as seen from one method. */
final class Glossary {
  private static final Pattern DTYPE = Pattern.compile("bool|(?:b?float|u?int)(?:8|16|32|64)");
  private static final Pattern SNAKE = Pattern.compile("_?[a-z][a-z\\d]*+_\\w*[A-Za-z\\d]");

  /** Mathematics, such as {@code x_1} and {@code before_N}. */
  private static final Pattern SUBSCRIPTED =
      Pattern.compile("[a-z]_[a-z\\d]|[a-z]++_(?:\\d++|[A-Z])");

  private final Map<String, String> arguments = new HashMap<>();
  private final Map<String, String> choices = new HashMap<>();
  private final Function<String, Optional<String>> methods;
  private final Method method;

  Glossary(Method method, Function<String, Optional<String>> methods) {
    this.method = method;
    this.methods = methods;
    for (Argument argument : method.signature().arguments()) {
      if (!argument.negated()) {
        arguments.put(argument.key(), argument.name());
      }
    }
    for (ValueType.Choice choice : method.signature().choices()) {
      for (ValueType.Member member : choice.members()) {
        // A composite's members have descriptions in place of native texts.
        String text =
            method.convention() == Convention.COMPOSITE
                ? member.constant().toLowerCase(Locale.ROOT)
                : member.text();
        choices.putIfAbsent(text, choice.erasure() + "." + member.constant());
      }
    }
  }

  /** The Java name of an argument. */
  Optional<String> argument(String word) {
    return Optional.ofNullable(arguments.get(word));
  }

  /** The constant of one of the method's enums. */
  Optional<String> choice(String word) {
    return Optional.ofNullable(choices.get(word));
  }

  /** What a word in quotes stands for. */
  Optional<String> quoted(String word) {
    return choice(word)
        .or(() -> argument(word))
        .or(() -> storage(word).map(constant -> "StorageType." + constant))
        .or(
            () ->
                Optional.of(word)
                    .filter(DTYPE.asMatchPredicate())
                    .map(dtype -> "DType." + dtype.toUpperCase(Locale.ROOT)));
  }

  static Optional<String> storage(String word) {
    return switch (word) {
      case "default", "dense" -> Optional.of("DENSE");
      case "row_sparse", "rsp" -> Optional.of("ROW_SPARSE");
      case "csr" -> Optional.of("CSR");
      default -> Optional.empty();
    };
  }

  /** The method that a native or Python name stands for. */
  Optional<String> method(String name) {
    if (method.allNativeNames().contains(name)) {
      // A text that spells out a private name is about the native operator.
      return Optional.of(name.startsWith("_") ? name : method.name());
    }
    return methods.apply(name);
  }

  /** What a word with underscores is in Java. Prose has no such words, so each is a name. */
  Optional<String> underscored(String word) {
    if (!word.contains("_")) {
      return Optional.empty();
    }
    return argument(word)
        .or(() -> choice(word))
        .or(() -> storage(word))
        .or(() -> method(word))
        .or(
            () ->
                SNAKE.matcher(word).matches() && !SUBSCRIPTED.matcher(word).matches()
                    ? Optional.of(JavaNames.member(word))
                    : Optional.empty());
  }
}
