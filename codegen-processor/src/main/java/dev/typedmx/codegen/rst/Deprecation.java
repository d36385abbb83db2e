package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds where a description says that its subject is deprecated. */
final class Deprecation {
  private static final String IS_DEPRECATED = " (?:is|has been) (?:now )?deprecated\\b";
  private static final Pattern OF_ITSELF =
      Pattern.compile(
          "(?i)\\(?deprecated(?:[!.:,;)]|$| since| in favou?r)|(?:it|this(?: (?:op|operator|function"
              + "|iterator|dataset|class|parameter|argument))?)"
              + IS_DEPRECATED);
  private static final Pattern OF_NAME = Pattern.compile("([\\w.]++)(?:\\(\\))?" + IS_DEPRECATED);
  private static final Pattern ADVICE = Pattern.compile("(?i)(?:please )?use ([\\w.]*\\w)");

  /** A statement about the subject comes early; a later one is about a detail. */
  private static final int SENTENCES_READ = 4;

  private final Map<String, Long> mentions;

  private Deprecation(List<Block> blocks) {
    String html = new HtmlWriter(name -> Optional.empty()).fragment(blocks);
    mentions =
        Pattern.compile("\\w+")
            .matcher(html)
            .results()
            .collect(Collectors.groupingBy(MatchResult::group, Collectors.counting()));
  }

  static Optional<List<Block>> find(List<Block> blocks) {
    Deprecation search = new Deprecation(blocks);
    return blocks.stream().flatMap(block -> search.in(block).stream()).findFirst();
  }

  private Optional<List<Block>> in(Block block) {
    if (block instanceof Block.Admonition note) {
      if (note.label().equals("Deprecated")) {
        return Optional.of(List.of(note));
      }
      return note.body().stream().flatMap(inner -> in(inner).stream()).findFirst();
    }
    return block instanceof Block.Paragraph paragraph
        ? statement(paragraph.content()).map(words -> List.of(new Block.Paragraph(words)))
        : Optional.empty();
  }

  private Optional<List<Inline>> statement(List<Inline> content) {
    Sentence sentence = Sentence.first(content);
    for (int read = 0; read < SENTENCES_READ; read++) {
      Sentence next = Sentence.first(sentence.rest());
      List<Inline> words = new ArrayList<>(sentence.words());
      if (ADVICE.matcher(Inline.plain(next.words())).lookingAt()) {
        words.addAll(next.words());
      }
      String text = Inline.plain(words);
      if (OF_ITSELF.matcher(text).lookingAt() || namesSubject(text)) {
        return Optional.of(text.startsWith("(") ? parenthesis(words) : words);
      }
      sentence = next;
    }
    return Optional.empty();
  }

  /**
   * A description does not carry its subject's name. A lower-case name that appears nowhere else,
   * in a text that goes on about its replacement, is taken for an alias of that replacement.
   */
  private boolean namesSubject(String text) {
    Matcher name = OF_NAME.matcher(text);
    if (!name.lookingAt()) {
      return false;
    }
    Matcher advice = ADVICE.matcher(text);
    boolean alias =
        Character.isLowerCase(text.charAt(0))
            && mentions.getOrDefault(name.group(1), 0L) == 1
            && advice.find()
            && mentions.getOrDefault(advice.group(1), 0L) > 1;
    return !alias;
  }

  /** The inside of the parentheses that open the words. */
  private static List<Inline> parenthesis(List<Inline> words) {
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i) instanceof Inline.Text run
          && run.text().contains(")")
          && words.get(0) instanceof Inline.Text) {
        List<Inline> inside = Sentence.split(words, i, run.text().indexOf(')')).words();
        return Sentence.split(inside, 0, inside.get(0).text().indexOf('(') + 1).rest();
      }
    }
    return words;
  }
}
