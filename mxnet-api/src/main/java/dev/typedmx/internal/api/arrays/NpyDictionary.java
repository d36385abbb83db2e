package dev.typedmx.internal.api.arrays;

import dev.typedmx.Shape;
import dev.typedmx.internal.api.files.InputFile;
import java.util.stream.LongStream;

/** Parses the dictionary in an npy header, with the freedom of spelling that Python allows. */
final class NpyDictionary {
  private final String text;
  private int at;

  private NpyDictionary(String text) {
    this.text = text;
  }

  static NpyHeader parse(String text) throws MalformedException {
    return new NpyDictionary(text).dictionary();
  }

  private NpyHeader dictionary() throws MalformedException {
    String descr = null;
    Boolean fortranOrder = null;
    Shape shape = null;
    expect("{");
    while (!accept("}")) {
      String key = string();
      expect(":");
      switch (key) {
        case "descr" -> descr = isNext("[") ? fields() : string();
        case "fortran_order" -> fortranOrder = truth();
        case "shape" -> shape = shape();
        default ->
            throw new MalformedException(
                "the npy header has the unknown key " + InputFile.quote(key));
      }
      if (!isNext("}")) {
        expect(",");
      }
    }
    skipSpace();
    if (at < text.length()) {
      throw expected("its end");
    }
    if (descr == null || fortranOrder == null || shape == null) {
      throw new MalformedException("the npy header needs descr, fortran_order and shape");
    }
    return new NpyHeader(descr, fortranOrder, shape);
  }

  private boolean truth() throws MalformedException {
    if (accept("True")) {
      return true;
    }
    expect("False");
    return false;
  }

  private Shape shape() throws MalformedException {
    LongStream.Builder extents = LongStream.builder();
    long rank = 0;
    expect("(");
    while (!accept(")")) {
      extents.add(extent());
      rank++;
      if (!isNext(")")) {
        expect(",");
      }
    }
    Limits.atMost(Limits.AXES, rank, "axes");
    return Shape.of(extents.build().toArray());
  }

  private long extent() throws MalformedException {
    int end = at;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    try {
      long extent = Long.parseLong(text, at, end, 10);
      at = end;
      accept("L"); // Python 2 marked its long integers.
      return extent;
    } catch (NumberFormatException e) {
      throw expected("an extent");
    }
  }

  /** The text of a list, which is not taken apart, so no depth of nesting costs stack. */
  private String fields() throws MalformedException {
    int start = at;
    int depth = 0;
    do {
      if (isNext("'") || isNext("\"")) {
        string();
      } else if (at == text.length()) {
        throw expected("]");
      } else {
        char next = text.charAt(at++);
        depth += next == '[' ? 1 : next == ']' ? -1 : 0;
      }
    } while (depth > 0);
    return text.substring(start, at);
  }

  private String string() throws MalformedException {
    accept("u"); // As Python 2 wrote text.
    if (!isNext("'") && !isNext("\"")) {
      throw expected("a string");
    }
    int start = at + 1;
    for (int end = start; end < text.length(); end += text.charAt(end) == '\\' ? 2 : 1) {
      if (text.charAt(end) == text.charAt(at)) {
        at = end + 1;
        return text.substring(start, end);
      }
    }
    throw expected("a string that ends");
  }

  private void expect(String token) throws MalformedException {
    if (!accept(token)) {
      throw expected(token);
    }
  }

  private boolean accept(String token) {
    boolean found = isNext(token);
    at += found ? token.length() : 0;
    return found;
  }

  private boolean isNext(String token) {
    skipSpace();
    return text.startsWith(token, at);
  }

  private void skipSpace() {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
  }

  private MalformedException expected(String what) {
    return new MalformedException(
        "the npy header is garbled: expected "
            + what
            + " at "
            + InputFile.quote(text.substring(at).stripTrailing()));
  }
}
