package dev.typedmx.codegen.expressions;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of a rule, taken one at a time. */
public final class Tokens {
  private static final int MAX_COUNT = 400;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*(\\d+(?:\\.\\d+)?(?:e-?\\d{1,2})?|[A-Za-z_]\\w*|'[\\w-]*'"
              + "|[<>=!]=|//|[-+*/%<>()\\[\\],.:])");

  private final List<String> words = new ArrayList<>();
  private int at;

  public Tokens(String text) {
    String rule = text.strip();
    Matcher token = TOKEN.matcher(rule);
    for (int from = 0; from < rule.length(); from = token.end()) {
      if (!token.region(from, rule.length()).lookingAt()) {
        throw new BadRule("cannot be read from \"" + rule.substring(from).strip() + "\" on");
      }
      words.add(token.group(1));
    }
    if (words.size() > MAX_COUNT) {
      throw new BadRule("has more than " + MAX_COUNT + " words", "split it");
    }
  }

  /** The next word, or "" at the end. */
  public String peek() {
    return at < words.size() ? words.get(at) : "";
  }

  public String take() {
    if (at == words.size()) {
      throw new BadRule("ends too soon");
    }
    return words.get(at++);
  }

  /** Takes the next word if it is this one. */
  public boolean skip(String word) {
    boolean found = peek().equals(word);
    at += found ? 1 : 0;
    return found;
  }

  public void expect(String word) {
    if (!skip(word)) {
      throw new BadRule(peek().isEmpty() ? "lacks a \"" + word + "\"" : misplaced());
    }
  }

  public void expectEnd() {
    if (!peek().isEmpty()) {
      throw new BadRule(misplaced());
    }
  }

  /** Cuts off the words after a keyword, and the keyword. They are none if it is not there. */
  public Tokens cut(String keyword) {
    Tokens tail = new Tokens("");
    int index = words.indexOf(keyword);
    if (index >= 0) {
      tail.words.addAll(words.subList(index + 1, words.size()));
      words.subList(index, words.size()).clear();
      if (tail.words.isEmpty()) {
        throw new BadRule("ends too soon");
      }
    }
    return tail;
  }

  /** The texts of the parts that must all hold, or of the whole if it has a choice. */
  public List<String> conjuncts() {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      depth += "([".contains(word) ? 1 : ")]".contains(word) ? -1 : 0;
      if (depth == 0 && word.equals("or")) {
        return List.of(String.join(" ", words));
      }
      if (depth == 0 && word.equals("and")) {
        parts.add(String.join(" ", words.subList(start, i)));
        start = i + 1;
      }
    }
    if (start < words.size()) {
      parts.add(String.join(" ", words.subList(start, words.size())));
    }
    return parts;
  }

  private String misplaced() {
    return "has \"" + peek() + "\" out of place";
  }
}
