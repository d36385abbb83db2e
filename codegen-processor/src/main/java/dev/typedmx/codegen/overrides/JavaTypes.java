package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.model.JavaType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Reads a Java type, such as {@code java.util.List<? extends my.Source<T>>}. */
public final class JavaTypes {
  private static final Pattern TOKEN = Pattern.compile("[\\w.]+|\\S");
  private static final Pattern CLASS =
      Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z]\\w*(?:\\.[A-Z]\\w*)*");
  private static final int MAX_TOKENS = 200;

  private JavaTypes() {}

  /** The type, if the text is a qualified class name with any type arguments. */
  public static Optional<JavaType> parse(String text) {
    Deque<String> tokens = new ArrayDeque<>();
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
    JavaType type = tokens.size() > MAX_TOKENS ? null : type(tokens);
    return Optional.ofNullable(type).filter(found -> found.isClass() && tokens.isEmpty());
  }

  static boolean isVariable(String name) {
    return name.matches("[A-Z]");
  }

  private static @Nullable JavaType type(Deque<String> tokens) {
    String name = tokens.isEmpty() ? "" : tokens.remove();
    if (isVariable(name)) {
      return new JavaType(name, List.of());
    }
    if (!CLASS.matcher(name).matches() || !SourceVersion.isName(name)) {
      return null;
    }
    List<JavaType> arguments = new ArrayList<>();
    if (take(tokens, "<")) {
      do {
        JavaType argument = argument(tokens);
        if (argument == null) {
          return null;
        }
        arguments.add(argument);
      } while (take(tokens, ","));
      if (!take(tokens, ">")) {
        return null;
      }
    }
    return new JavaType(name, List.copyOf(arguments));
  }

  private static @Nullable JavaType argument(Deque<String> tokens) {
    if (!take(tokens, JavaType.WILDCARD)) {
      return type(tokens);
    }
    if (!take(tokens, "extends")) {
      return new JavaType(JavaType.WILDCARD, List.of());
    }
    JavaType bound = type(tokens);
    return bound == null ? null : new JavaType(JavaType.WILDCARD, List.of(bound));
  }

  private static boolean take(Deque<String> tokens, String token) {
    return token.equals(tokens.peek()) && tokens.remove(token);
  }
}
