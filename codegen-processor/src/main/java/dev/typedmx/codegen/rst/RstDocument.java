package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A native description, read as forgiving reStructuredText and written as Javadoc.
 *
 * <p>Whatever the text holds, the Javadoc is ASCII, cannot end its comment or start a tag, and
 * passes doclint. Instances are immutable.
 */
public final class RstDocument {
  private final List<Block> blocks;

  private RstDocument(List<Block> blocks) {
    this.blocks = List.copyOf(blocks);
  }

  /**
   * Parses a description. No text is an error: markup that makes no sense stays as text, and blocks
   * nested more than 12 deep become a literal block. Notes that come before the opening paragraph
   * are moved after it, and "Defined in file:line" trailers are dropped.
   *
   * @param text the description, with any line endings
   * @return the document
   */
  public static RstDocument parse(String text) {
    List<String> lines = Source.lines(text);
    List<Block> blocks = new ArrayList<>(BlockParser.parse(lines));
    int first = 0;
    while (first < blocks.size() && blocks.get(first) instanceof Block.Admonition) {
      first++;
    }
    if (first < blocks.size() && blocks.get(first) instanceof Block.Paragraph) {
      blocks.add(0, blocks.remove(first));
    }
    return new RstDocument(blocks);
  }

  /**
   * Tells whether there is nothing to show.
   *
   * @return true if the Javadoc would be empty
   */
  public boolean isEmpty() {
    return blocks.isEmpty();
  }

  /**
   * Finds the statement that the described thing itself is deprecated, as opposed to one of its
   * aliases, parameters or modes. The statement also stays in this document.
   *
   * @return the statement, with its advice on what to use instead
   */
  public Optional<RstDocument> deprecation() {
    return Deprecation.find(blocks).map(RstDocument::new);
  }

  /**
   * Finds the note that says only that a name is deprecated, and what to use instead.
   *
   * @param name one of the names that share this description
   * @return the note's text
   */
  public Optional<RstDocument> noticeAbout(String name) {
    return blocks.stream()
        .filter(block -> Notice.subjectOf(block).equals(Optional.of(name)))
        .findFirst()
        .map(note -> new RstDocument(((Block.Admonition) note).body()));
  }

  /**
   * Drops the notes that say only that the subject, or one of its names, is deprecated.
   *
   * @param isName tells the subject's names
   * @return the rest of the document
   */
  public RstDocument withoutNotices(Predicate<String> isName) {
    return new RstDocument(
        blocks.stream()
            .filter(block -> Notice.subjectOf(block).filter(isName.or(String::isEmpty)).isEmpty())
            .toList());
  }

  /**
   * Replaces the first sentence, or adds one where the document does not open with prose.
   *
   * @param opening the new opening
   * @return the changed document
   */
  public RstDocument withSummary(RstDocument opening) {
    List<Block> changed = new ArrayList<>(blocks);
    if (!blocks.isEmpty() && blocks.get(0) instanceof Block.Paragraph first) {
      changed.remove(0);
      List<Inline> rest = Sentence.first(first.content()).rest();
      if (!Inline.plain(rest).isEmpty()) {
        changed.add(0, new Block.Paragraph(rest));
      }
    }
    changed.addAll(0, opening.blocks);
    return new RstDocument(changed);
  }

  /**
   * Rewords the document, and drops its sections of examples.
   *
   * @param editor says what stands for each run of words
   * @return the changed document
   */
  public RstDocument edited(Editor editor) {
    return new RstDocument(new Editing(editor).blocks(blocks));
  }

  /**
   * Returns the first sentence as one line of plain, unescaped text.
   *
   * @return the sentence, or "" if the document does not open with prose
   */
  public String summary() {
    return !blocks.isEmpty() && blocks.get(0) instanceof Block.Paragraph opening
        ? Inline.plain(Sentence.first(opening.content()).words())
        : "";
  }

  /**
   * Writes the main description of a doc comment. If there is a {@linkplain #summary summary}, it
   * is what Javadoc takes as the first sentence, and it gains a full stop where it needs one.
   *
   * @param links gives the Javadoc reference, such as {@code Nd#concat(List)}, for a name that the
   *     text mentions as code; the reference is written as it is
   * @return the text of the comment, without delimiters or a final line break
   */
  public String toJavadoc(Function<String, Optional<String>> links) {
    return new HtmlWriter(links).description(blocks);
  }

  /**
   * Writes the text for a {@code <dd>} element or a block tag, with its punctuation unchanged.
   *
   * @param links as for {@link #toJavadoc}
   * @return the text, without a final line break
   */
  public String toFragment(Function<String, Optional<String>> links) {
    return new HtmlWriter(links).fragment(blocks);
  }

  /**
   * Makes plain text safe for a doc comment. Characters that HTML cannot hold become U+FFFD.
   *
   * @param text any text
   * @return ASCII that Javadoc shows as that text, also within an inline tag that allows HTML
   */
  public static String escape(String text) {
    return CommentText.escape(text);
  }
}
