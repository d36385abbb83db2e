package dev.typedmx.api.exports;

/** What became of an export. */
record Verdict(Kind kind, String words) {
  enum Kind {
    RIGHT,
    /** By {@code loadModel}, with an {@code IOException}. */
    REFUSED,
    /** It loaded, and then threw. */
    FAILED,
    WRONG,
    DIED
  }

  static Verdict parse(String line) {
    String[] parts = line.split(" ", 2);
    return new Verdict(Kind.valueOf(parts[0]), parts[1]);
  }

  @Override
  public String toString() {
    return kind + " " + words.replaceAll("\\s+", " ");
  }
}
