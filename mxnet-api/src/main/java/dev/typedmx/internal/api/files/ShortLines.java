package dev.typedmx.internal.api.files;

import java.io.IOException;
import java.io.Reader;

/** Text that fails at an overlong line, which a small gzipped file could fill the heap with. */
final class ShortLines extends Reader {
  private final Reader text;
  private final int limit;
  private int length;

  ShortLines(Reader text, int limit) {
    this.text = text;
    this.limit = limit;
  }

  @Override
  public int read(char[] target, int offset, int room) throws IOException {
    int count = text.read(target, offset, room);
    for (int i = offset; i < offset + count; i++) {
      length = target[i] == '\n' || target[i] == '\r' ? 0 : length + 1;
      if (length > limit) {
        boolean ofHeap = limit == InputFile.MAX_LINE && limit < InputFile.LONGEST_LINE;
        String hint = ofHeap ? ", which a larger heap (-Xmx) raises" : "";
        throw new IOException("a line is longer than the limit of " + limit + " characters" + hint);
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
