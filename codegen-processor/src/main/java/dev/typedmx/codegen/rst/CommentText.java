package dev.typedmx.codegen.rst;

/** Escapes text for the three readers of a doc comment: the compiler, Javadoc and the browser. */
final class CommentText {
  private static final int REPLACEMENT = 0xFFFD;

  private CommentText() {}

  /** Escapes only what could do harm, since the comment is also read as source. */
  static String escape(String source) {
    String text = source.replace("\r\n", "\n").replace('\r', '\n').replace('\t', ' ');
    boolean balanced = hasBalancedBraces(text);
    StringBuilder out = new StringBuilder();
    boolean lineStart = true;
    int i = 0;
    while (i < text.length()) {
      int c = text.codePointAt(i);
      // At either end, assume the worst of the text that this will be joined to.
      char before = i == 0 ? '*' : text.charAt(i - 1);
      i += Character.charCount(c);
      boolean last = i == text.length();
      boolean harmful =
          switch (c) {
            case '@' -> true;
            case '{', '}' -> !balanced;
            case '\\' -> last || text.charAt(i) == 'u';
            case '/' -> before == '*';
            case '*' -> lineStart || last || before == '/';
            default -> c != '\n' && (c < ' ' || c > '~');
          };
      switch (c) {
        case '&' -> out.append("&amp;");
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        default -> out.append(harmful ? "&#" + showable(c) + ";" : Character.toString(c));
      }
      lineStart = c == '\n' || (lineStart && c == ' ');
    }
    return out.toString();
  }

  private static int showable(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL, Character.SURROGATE, Character.UNASSIGNED -> REPLACEMENT;
      default -> c;
    };
  }

  private static boolean hasBalancedBraces(String text) {
    int open = 0;
    for (int i = 0; i < text.length() && open >= 0; i++) {
      open += text.charAt(i) == '{' ? 1 : text.charAt(i) == '}' ? -1 : 0;
    }
    return open == 0;
  }
}
