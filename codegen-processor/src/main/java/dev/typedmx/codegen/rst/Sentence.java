package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The first sentence of a paragraph, and what follows it. */
record Sentence(List<Inline> words, List<Inline> rest) {
  private static final Pattern ABBREVIATION =
      Pattern.compile(
          "(?i)(?:\\b(?:e\\.g|i\\.e|w\\.r\\.t|i\\.i\\.d|a\\.k\\.a|et al|vs|cf|eg|ie|resp|approx|fig|eq)|\\.)$");
  private static final int LONGEST_ABBREVIATION = 8;

  static Sentence first(List<Inline> content) {
    for (int i = 0; i < content.size(); i++) {
      if (content.get(i) instanceof Inline.Text run) {
        String text = run.text();
        for (int dot = text.indexOf('.'); dot >= 0; dot = text.indexOf('.', dot + 1)) {
          if (endsAt(text, dot)) {
            return split(content, i, dot + 1);
          }
        }
      }
    }
    return new Sentence(content, List.of());
  }

  /** Splits the content within the text at an index. */
  static Sentence split(List<Inline> content, int index, int offset) {
    String text = content.get(index).text();
    List<Inline> words = new ArrayList<>(content.subList(0, index));
    words.add(new Inline.Text(text.substring(0, offset)));
    List<Inline> rest = new ArrayList<>(content.subList(index, content.size()));
    rest.set(0, new Inline.Text(text.substring(offset)));
    return new Sentence(List.copyOf(words), List.copyOf(rest));
  }

  private static boolean endsAt(String text, int dot) {
    if (dot + 1 == text.length() || !Character.isWhitespace(text.charAt(dot + 1))) {
      return false;
    }
    String before = text.substring(Math.max(0, dot - LONGEST_ABBREVIATION), dot);
    boolean goesOn = dot + 2 < text.length() && Character.isLowerCase(text.charAt(dot + 2));
    return !ABBREVIATION.matcher(before).find() && !(before.endsWith("etc") && goesOn);
  }
}
