package dev.typedmx.codegen.rst;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A note that says nothing except that a name is deprecated, and what to use instead. */
final class Notice {
  private static final Pattern WORDS =
      Pattern.compile(
          "(?:This operator|(?:The existing alias )?(\\w++)) (?:is|has been) deprecated[.,]?"
              + "(?i: (?:please )?use [\\w.]++(?: instead)?\\.?)?");

  private Notice() {}

  /** If the block is a notice, the name that it is about; "" for the operator as a whole. */
  static Optional<String> subjectOf(Block block) {
    if (block instanceof Block.Admonition note
        && note.body().size() == 1
        && note.body().get(0) instanceof Block.Paragraph paragraph) {
      Matcher words = WORDS.matcher(Inline.plain(paragraph.content()));
      if (words.matches()) {
        return Optional.of(words.group(1) == null ? "" : words.group(1));
      }
    }
    return Optional.empty();
  }
}
