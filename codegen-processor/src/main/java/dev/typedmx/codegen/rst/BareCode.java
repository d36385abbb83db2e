package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises code, sessions and matrices that no markup announces. */
final class BareCode {
  private static final Pattern STATEMENT =
      Pattern.compile(
          "[\\w./]++(?:, ?\\w+){0,8}(?:[(\\[].{0,200}[)\\]])? *[-+*/=]?=(?: .*|\\[.*|\\w+\\(.*)?"
              + "|[\\w.]++[(\\[].*[)\\],]"
              + "|\\[[-\\[ \\d.].*[\\]\\d,]|<NDArray.*|for \\w+ in \\S+:");
  private static final Pattern PROSE =
      Pattern.compile("`|(?<!\\S)[A-Za-z]++ [a-z]++ [a-z]++ [a-z]++(?![\\w(\\[])");
  private static final Pattern COMMENT = Pattern.compile("(?<!\\S)(?:#|//).*");
  private static final Pattern STRING = Pattern.compile("'[^']{0,200}'|\"[^\"]{0,200}\"");

  /** Enough to tell code from prose, and a bound on looking ahead. */
  private static final int LINES_READ = 20;

  private BareCode() {}

  /** Tells whether the lines up to the next blank one are code. */
  static boolean startsAt(Lines lines) {
    if (lines.peek(0).startsWith(">>>")) {
      return true;
    }
    // A lone opening line is a summary or a list item, however much it looks like a formula.
    return !(lines.atStart() && lines.peek(1).isEmpty()) && isStatements(lines);
  }

  private static boolean isStatements(Lines lines) {
    boolean statement = false;
    for (int i = 0; i < LINES_READ && !lines.peek(i).isEmpty(); i++) {
      String code = COMMENT.matcher(lines.peek(i)).replaceFirst("").stripTrailing();
      if (PROSE.matcher(STRING.matcher(code).replaceAll("''")).find()) {
        return false;
      } else if (STATEMENT.matcher(code.strip()).matches()) {
        statement = true;
      } else if (!code.isEmpty() && !(statement && code.startsWith(" "))) {
        return false;
      }
    }
    return statement;
  }

  /** Takes the code at the cursor, along with any that follows after blank lines. */
  static List<String> take(Lines lines) {
    List<String> code = new ArrayList<>();
    do {
      code.addAll(lines.takeUntilBlank());
      code.add("");
    } while (lines.skipBlank() && startsAt(lines));
    return code;
  }

  /** Tells whether an indented block holds nothing but code. */
  static boolean isAll(List<String> block) {
    Lines lines = new Lines(block);
    if (!isStatements(lines)) {
      return false;
    }
    take(lines);
    return !lines.hasNext();
  }
}
