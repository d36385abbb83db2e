package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes an editor through a document, and drops its examples with the words that lead to them. */
final class Editing {
  private static final Pattern EXAMPLE = Pattern.compile("(?i)(?:for )?examples?(?: \\d+)?[:,]*");

  private final Editor editor;

  Editing(Editor editor) {
    this.editor = editor;
  }

  List<Block> blocks(List<Block> blocks) {
    List<Block> kept = new ArrayList<>();
    boolean inExample = false;
    for (Block block : blocks) {
      if (block instanceof Block.Title title) {
        inExample = EXAMPLE.matcher(Inline.plain(title.content())).matches();
      } else if (!(block instanceof Block.Literal || block instanceof Block.Quote)) {
        inExample = false;
      }
      Optional<Block> edited = inExample ? Optional.empty() : block(block);
      if (edited.isPresent()) {
        kept.add(edited.get());
      } else if (block instanceof Block.Literal && !inExample) {
        endLeadIn(kept);
      }
    }
    return kept;
  }

  /** A paragraph must not announce a block that is gone. */
  private static void endLeadIn(List<Block> kept) {
    if (kept.isEmpty() || !(kept.get(kept.size() - 1) instanceof Block.Paragraph leadIn)) {
      return;
    }
    List<Inline> words = new ArrayList<>();
    for (List<Inline> sentence : sentences(leadIn.content())) {
      if (!EXAMPLE.matcher(Inline.plain(sentence)).matches()) {
        words.addAll(sentence);
      }
    }
    kept.remove(kept.size() - 1);
    if (!words.isEmpty()) {
      if (words.get(words.size() - 1) instanceof Inline.Text last) {
        words.set(words.size() - 1, new Inline.Text(last.text().replaceFirst(":$", ".")));
      }
      kept.add(new Block.Paragraph(joined(words)));
    }
  }

  private Optional<Block> block(Block block) {
    if (block instanceof Block.Paragraph paragraph) {
      List<Inline> words =
          sentences(paragraph.content()).stream()
              .filter(sentence -> editor.keeps(Inline.plain(sentence)))
              .flatMap(List::stream)
              .toList();
      return unlessEmpty(inlines(words)).map(Block.Paragraph::new);
    } else if (block instanceof Block.Title title) {
      return Optional.of(new Block.Title(inlines(title.content())));
    } else if (block instanceof Block.Literal literal) {
      return editor.literal(literal.text()).map(Block.Literal::new);
    } else if (block instanceof Block.Quote quote) {
      return unlessEmpty(blocks(quote.body())).map(Block.Quote::new);
    } else if (block instanceof Block.Admonition note) {
      return unlessEmpty(blocks(note.body()))
          .map(body -> new Block.Admonition(note.label(), note.warning(), body));
    } else if (block instanceof Block.Items list) {
      return unlessEmpty(list.items().stream().map(this::blocks).filter(i -> !i.isEmpty()).toList())
          .map(items -> new Block.Items(list.start(), items));
    } else if (block instanceof Block.Definitions list) {
      return Optional.of(
          new Block.Definitions(
              list.entries().stream()
                  .map(entry -> new Block.Definition(inlines(entry.term()), blocks(entry.body())))
                  .toList()));
    } else if (block instanceof Block.Table table) {
      return Optional.of(
          new Block.Table(
              table.headerRows(),
              table.rows().stream()
                  .map(row -> new Block.Row(row.cells().stream().map(this::blocks).toList()))
                  .toList()));
    }
    return Optional.of(block);
  }

  private static <T> Optional<List<T>> unlessEmpty(List<T> list) {
    return list.isEmpty() ? Optional.empty() : Optional.of(list);
  }

  private static List<List<Inline>> sentences(List<Inline> content) {
    List<List<Inline>> sentences = new ArrayList<>();
    for (List<Inline> rest = content; !rest.isEmpty(); ) {
      Sentence first = Sentence.first(rest);
      sentences.add(first.words());
      rest = first.rest();
    }
    return sentences;
  }

  private List<Inline> inlines(List<Inline> content) {
    return joined(content.stream().flatMap(this::inline).toList());
  }

  /** The end of a sentence is found only within one run of text. */
  private static List<Inline> joined(List<Inline> content) {
    List<Inline> joined = new ArrayList<>();
    for (Inline inline : content) {
      int last = joined.size() - 1;
      if (inline instanceof Inline.Text && last >= 0 && joined.get(last) instanceof Inline.Text) {
        joined.set(last, new Inline.Text(joined.get(last).text() + inline.text()));
      } else {
        joined.add(inline);
      }
    }
    return Inline.plain(joined).isEmpty() ? List.of() : joined;
  }

  private Stream<Inline> inline(Inline inline) {
    if (inline instanceof Inline.Text run) {
      return editor.prose(run.text()).stream().map(Editing::inline);
    } else if (inline instanceof Inline.Code code) {
      return Stream.of(inline(editor.marked(code.text(), code.name())));
    } else if (inline instanceof Inline.Styled styled) {
      return Stream.of(
          editor
              .term(styled.text())
              .<Inline>map(code -> new Inline.Code(code, ""))
              .orElseGet(() -> new Inline.Styled(styled.tag(), inlines(styled.content()))));
    }
    return Stream.of(inline);
  }

  private static Inline inline(Editor.Piece piece) {
    return piece
        .mention()
        .<Inline>map(name -> new Inline.Code(piece.text(), name))
        .orElseGet(() -> new Inline.Text(piece.text()));
  }
}
