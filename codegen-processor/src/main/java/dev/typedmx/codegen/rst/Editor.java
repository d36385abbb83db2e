package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.Optional;

/** Changes the words of a document, and leaves its structure to {@link RstDocument#edited}. */
public interface Editor {
  /**
   * A run of words.
   *
   * @param mention if it is code, the name under which to look for a link to it
   */
  record Piece(String text, Optional<String> mention) {
    public static Piece prose(String text) {
      return new Piece(text, Optional.empty());
    }

    public static Piece code(String text, String mention) {
      return new Piece(text, Optional.of(mention));
    }
  }

  /** What stands for some running text. */
  List<Piece> prose(String text);

  /** What stands for some text that is marked as code. */
  Piece marked(String code, String mention);

  /** The code that stands for an emphasized term, if it names any. */
  Optional<String> term(String text);

  /** What stands for a literal block, if it is to stay. */
  Optional<String> literal(String text);

  /** Whether a sentence is to stay. */
  boolean keeps(String sentence);
}
