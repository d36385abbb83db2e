package dev.typedmx.internal.value;

import dev.typedmx.DType;
import dev.typedmx.Extent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the text of an array's type, such as {@code float32[batch, 2 * width]}. */
public final class TypeNotation {
  private static final int MAX_LENGTH = 1000;
  // Each level of parentheses takes several frames of the stack.
  private static final int MAX_DEPTH = 32;
  private static final Pattern TOKEN = Pattern.compile("(?U)\\s*(\\.\\.\\.|\\w+|\\S|\\z)");
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");
  private static final Pattern NAME = Pattern.compile("(?U)[\\p{L}_]\\w*");

  private final String text;
  private final Matcher tokens;
  private String token = "";
  private int depth;

  private TypeNotation(String text) {
    this.text = text;
    this.tokens = TOKEN.matcher(text);
    next();
  }

  /** Gives the dtype, or null for any, and the extents to {@code type}. */
  public static <T> T parse(String text, BiFunction<@Nullable DType, List<Extent>, T> type) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("A type has at most " + MAX_LENGTH + " characters");
    }
    TypeNotation parser = new TypeNotation(text);
    DType dtype = parser.token.equals("[") ? null : parser.dtype();
    List<Extent> extents = parser.token.isEmpty() ? List.of(Extent.Open.AXES) : parser.extents();
    parser.require("", "the end");
    return type.apply(dtype, extents);
  }

  private DType dtype() {
    for (DType dtype : DType.values()) {
      if (accept(dtype.numpyName())) {
        return dtype;
      }
    }
    List<String> names = Arrays.stream(DType.values()).map(DType::numpyName).toList();
    throw malformed("'[' or a dtype (" + String.join(", ", names) + ")");
  }

  private List<Extent> extents() {
    require("[", "'['");
    List<Extent> extents = new ArrayList<>();
    if (!accept("]")) {
      do {
        extents.add(accept("...") ? Extent.Open.AXES : accept("?") ? Extent.Open.AXIS : extent());
      } while (accept(","));
      require("]", "',' or ']'");
    }
    return extents;
  }

  private Extent extent() {
    Extent extent = sum();
    try {
      if (extent.value(Map.of()).orElse(0) >= 0) {
        return extent;
      }
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(start() + extent + " has no value", e);
    }
    throw new IllegalArgumentException(start() + extent + " is negative");
  }

  private Extent sum() {
    return chain("+", "-", () -> chain("*", "/", this::operand));
  }

  private Extent chain(String one, String other, Supplier<Extent> operand) {
    Extent extent = operand.get();
    while (token.equals(one) || token.equals(other)) {
      extent = new Extent.Arithmetic(extent, next().charAt(0), operand.get());
    }
    return extent;
  }

  private Extent operand() {
    if (NUMBER.matcher(token).matches()) {
      return new Extent.Fixed(Long.parseLong(next()));
    } else if (NAME.matcher(token).matches()) {
      return new Extent.Named(next());
    }
    require("(", token.equals("-") ? "an extent ('?' stands for any)" : "a number or a name");
    if (++depth > MAX_DEPTH) {
      throw new IllegalArgumentException(start() + "parentheses nest over " + MAX_DEPTH + " deep");
    }
    Extent inner = sum();
    depth--;
    require(")", "')'");
    return inner;
  }

  private String next() {
    String taken = token;
    token = tokens.find() ? tokens.group(1) : "";
    return taken;
  }

  private boolean accept(String expected) {
    boolean found = token.equals(expected);
    if (found) {
      next();
    }
    return found;
  }

  private void require(String expected, String described) {
    if (!accept(expected)) {
      throw malformed(described);
    }
  }

  private IllegalArgumentException malformed(String expected) {
    String found = token.isEmpty() ? "the end" : "'" + token + "'";
    return new IllegalArgumentException(start() + "expected " + expected + ", but found " + found);
  }

  private String start() {
    return "\"" + text + "\" is not a type such as float32[batch, 10]: ";
  }
}
