package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.OptionalInt;

/** A part of a document that has lines of its own. */
sealed interface Block {
  record Paragraph(List<Inline> content) implements Block {}

  /** A section title, or a line such as "Example:" that serves as one. */
  record Title(List<Inline> content) implements Block {}

  record Literal(String text) implements Block {}

  record Formula(String tex) implements Block {}

  record Quote(List<Block> body) implements Block {}

  record Admonition(String label, boolean warning, List<Block> body) implements Block {}

  /** A bullet list, or a numbered one if it has a start. */
  record Items(OptionalInt start, List<List<Block>> items) implements Block {}

  record Definitions(List<Definition> entries) implements Block {}

  record Definition(List<Inline> term, List<Block> body) {}

  record Table(int headerRows, List<Row> rows) implements Block {}

  record Row(List<List<Block>> cells) {}
}
