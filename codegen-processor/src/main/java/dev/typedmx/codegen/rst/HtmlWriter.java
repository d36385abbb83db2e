package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes blocks as the HTML of a doc comment. */
final class HtmlWriter {
  private static final Pattern FULL_STOP = Pattern.compile("\\.(?=\\s)");

  private final InlineWriter inlines;

  HtmlWriter(Function<String, Optional<String>> links) {
    this.inlines = new InlineWriter(links);
  }

  /**
   * Javadoc ends the first sentence at a full stop before a space, or at a paragraph or literal
   * block, but not at a list or a division. So inner stops are hidden and a missing one is added.
   */
  String description(List<Block> blocks) {
    if (blocks.isEmpty() || !(blocks.get(0) instanceof Block.Paragraph opening)) {
      return fragment(blocks);
    }
    Sentence sentence = Sentence.first(opening.content());
    String first = FULL_STOP.matcher(inlines.write(sentence.words()).strip()).replaceAll("&#46;");
    String following = following(blocks);
    if (!first.endsWith(".")) {
      String plain = Inline.plain(sentence.words());
      boolean endsAnyway = following.isEmpty() || following.startsWith("\n\n<p");
      if (!endsAnyway || !plain.matches(".*[.:,!?]")) {
        first = first.replaceFirst("[:,]$", "") + ".";
      }
    }
    return (first + inlines.write(sentence.rest())).strip() + following;
  }

  /** Writes an opening paragraph without its tags. */
  String fragment(List<Block> blocks) {
    if (blocks.isEmpty()) {
      return "";
    }
    Block first = blocks.get(0);
    return (first instanceof Block.Paragraph p ? inlines.write(p.content()).strip() : html(first))
        + following(blocks);
  }

  private String following(List<Block> blocks) {
    return join(blocks.subList(1, blocks.size()), block -> "\n\n" + html(block));
  }

  private String html(Block block) {
    if (block instanceof Block.Paragraph paragraph) {
      return "<p>" + inlines.write(paragraph.content()).strip() + "</p>";
    } else if (block instanceof Block.Title title) {
      return "<p><b>" + inlines.write(title.content()) + "</b></p>";
    } else if (block instanceof Block.Literal literal) {
      return "<pre>\n" + CommentText.escape(literal.text()) + "</pre>";
    } else if (block instanceof Block.Formula formula) {
      return "<div class=\"math\">" + CommentText.escape(formula.tex()) + "</div>";
    } else if (block instanceof Block.Quote quote) {
      return "<blockquote>" + fragment(quote.body()) + "</blockquote>";
    } else if (block instanceof Block.Admonition note) {
      return "<div class=\"%s\"><b>%s:</b> %s</div>"
          .formatted(note.warning() ? "warning" : "note", note.label(), fragment(note.body()));
    } else if (block instanceof Block.Items list) {
      return items(list);
    } else if (block instanceof Block.Definitions list) {
      return "<dl>\n" + join(list.entries(), this::definition) + "</dl>";
    }
    return table((Block.Table) block);
  }

  private String items(Block.Items list) {
    String items = join(list.items(), item -> "<li>" + fragment(item) + "</li>\n");
    if (list.start().isEmpty()) {
      return "<ul>\n" + items + "</ul>";
    }
    int start = list.start().getAsInt();
    return (start == 1 ? "<ol>\n" : "<ol start=\"" + start + "\">\n") + items + "</ol>";
  }

  private String definition(Block.Definition entry) {
    String body = entry.body().isEmpty() ? "" : "<dd>" + fragment(entry.body()) + "</dd>\n";
    return "<dt>" + inlines.write(entry.term()) + "</dt>\n" + body;
  }

  /** Doclint requires a caption, which the source does not have. */
  private String table(Block.Table table) {
    List<Block.Row> head = table.rows().subList(0, table.headerRows());
    List<Block.Row> body = table.rows().subList(table.headerRows(), table.rows().size());
    return "<table class=\"striped\">\n<caption style=\"display:none\">Table</caption>\n"
        + (head.isEmpty()
            ? ""
            : "<thead>\n" + rows(head, "<th scope=\"col\">", "</th>") + "</thead>\n")
        + "<tbody>\n"
        + rows(body, "<td>", "</td>")
        + "</tbody>\n</table>";
  }

  private String rows(List<Block.Row> rows, String open, String close) {
    return join(
        rows, row -> "<tr>" + join(row.cells(), c -> open + fragment(c) + close) + "</tr>\n");
  }

  private static <T> String join(List<T> parts, Function<T, String> writer) {
    return parts.stream().map(writer).collect(Collectors.joining());
  }
}
