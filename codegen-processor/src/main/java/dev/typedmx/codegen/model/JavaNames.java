package dev.typedmx.codegen.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Makes legal Java identifiers of any text, alike in every locale. No letter or digit: empty. */
public final class JavaNames {
  // A run of capitals is a word, less the capital that starts the next: CTCLoss is CTC and Loss.
  private static final Pattern WORD = Pattern.compile("[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z0-9]+");

  /** Object's methods, and what generated code calls its own variables and methods. */
  private static final Set<String> TAKEN =
      Set.of(
          "call",
          "clone",
          "dev",
          "equals",
          "finalize",
          "getClass",
          "hashCode",
          "java",
          "notify",
          "notifyAll",
          "on",
          "options",
          "out",
          "outputs",
          "rest",
          "scope",
          "toString",
          "wait",
          "yield");

  private JavaNames() {}

  /** The name of a method or a variable: {@code num_filter} gives {@code numFilter}. */
  public static String member(String text) {
    List<String> words = words(text);
    if (words.isEmpty()) {
      return "";
    }
    String name =
        words.get(0) + words.stream().skip(1).map(JavaNames::capitalized).collect(joining());
    return legal(TAKEN.contains(name) || SourceVersion.isKeyword(name) ? name + "_" : name);
  }

  /** The name of a type: {@code act_type} gives {@code ActType}. */
  public static String type(String text) {
    return legal(words(text).stream().map(JavaNames::capitalized).collect(joining()));
  }

  /** The name of a constant: {@code rnn_relu} gives {@code RNN_RELU}. */
  public static String constant(String text) {
    return legal(String.join("_", words(text)).toUpperCase(Locale.ROOT));
  }

  /** Whether the text is, as it stands, fit to name a class. */
  public static boolean isType(String text) {
    return text.matches("(?:[A-Z]|_\\d)\\w*");
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(word -> word.group().toLowerCase(Locale.ROOT)).toList();
  }

  private static String capitalized(String word) {
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  private static String legal(String name) {
    return !name.isEmpty() && Character.isDigit(name.charAt(0)) ? "_" + name : name;
  }
}
