package dev.typedmx.internal.api.graph;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A strict reader of JSON, with limits on what a text can make it hold. */
final class Json {
  private static final int MAX_NESTING = 32;
  private static final int MAX_VALUES = 4_000_000;

  private static final Pattern LITERAL =
      Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][+-]?\\d++)?|true|false|null");

  private final String text;
  private final Matcher literal;
  private int at;

  /** A number, true, false or null, as it was written. */
  record Literal(String text) {}

  private Json(String text) {
    this.text = text;
    this.literal = LITERAL.matcher(text);
  }

  /** A Map with String keys, a List, a String or a {@link Literal}. */
  static Object parse(String text) throws GraphException {
    // Counted first, since a tree takes up to twenty times the room of its text.
    if (text.chars().filter(c -> c == ',' || c == '[' || c == '{').count() > MAX_VALUES) {
      throw new GraphException("the JSON holds more than " + MAX_VALUES + " values");
    }
    Json json = new Json(text);
    Object value = json.value(0);
    json.skipSpace();
    if (json.at < text.length()) {
      throw json.fault("more text follows the end of the JSON");
    }
    return value;
  }

  private Object value(int nesting) throws GraphException {
    if (nesting > MAX_NESTING) {
      throw fault("the JSON nests more than " + MAX_NESTING + " deep");
    }
    if (take('{')) {
      return members(nesting + 1);
    }
    if (take('[')) {
      return elements(nesting + 1);
    }
    if (take('"')) {
      return string();
    }
    if (!literal.region(at, text.length()).lookingAt()) {
      throw expected("a JSON value");
    }
    at = literal.end();
    return new Literal(literal.group());
  }

  private Map<String, Object> members(int nesting) throws GraphException {
    Map<String, Object> members = new LinkedHashMap<>();
    while (!take('}')) {
      if (!members.isEmpty() && !take(',')) {
        throw expected("a comma or }");
      }
      if (!take('"')) {
        throw expected("a key in double quotes");
      }
      String key = string();
      if (!take(':')) {
        throw expected("a colon");
      }
      if (members.put(key, value(nesting)) != null) {
        throw fault("the key " + Names.quote(key) + " is repeated");
      }
    }
    return members;
  }

  private List<Object> elements(int nesting) throws GraphException {
    List<Object> elements = new ArrayList<>();
    while (!take(']')) {
      if (!elements.isEmpty() && !take(',')) {
        throw expected("a comma or ]");
      }
      elements.add(value(nesting));
    }
    return elements;
  }

  private String string() throws GraphException {
    StringBuilder string = new StringBuilder();
    while (at < text.length() && text.charAt(at) >= ' ') {
      char c = text.charAt(at++);
      if (c == '"') {
        return string.toString();
      }
      string.append(c == '\\' ? escaped() : c);
    }
    throw expected("a closing quote");
  }

  private char escaped() throws GraphException {
    int known = at < text.length() ? "\"\\/bfnrt".indexOf(text.charAt(at)) : -1;
    if (known >= 0) {
      at++;
      return "\"\\/\b\f\n\r\t".charAt(known);
    }
    if (at + 5 > text.length() || !text.substring(at, at + 5).matches("u\\p{XDigit}{4}")) {
      throw expected("an escape");
    }
    at += 5;
    return (char) HexFormat.fromHexDigits(text, at - 4, at);
  }

  private boolean take(char wanted) {
    skipSpace();
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }

  private GraphException expected(String what) {
    return fault(
        at < text.length()
            ? "expected "
                + what
                + ", but found "
                + Names.quote(text.substring(at, Math.min(text.length(), at + 20)))
            : "the text ends where " + what + " should be, so the file may have been cut");
  }

  private GraphException fault(String problem) {
    long line = 1 + text.chars().limit(at).filter(c -> c == '\n').count();
    int column = at - text.lastIndexOf('\n', at - 1);
    return new GraphException("line " + line + ", column " + column + ": " + problem);
  }
}
