package dev.typedmx.codegen.rst;

import java.util.List;
import java.util.regex.Pattern;

/** Mends the TeX of a description so that KaTeX shows what its author meant. */
final class Tex {
  private static final Pattern SCRIPT = Pattern.compile("(?:\\\\ )?:su([bp]):`([^`]++)`(?:\\\\ )?");
  private static final Pattern WORD_SUBSCRIPT =
      Pattern.compile("(?<![\\w\\\\])([A-Za-z])_([a-z]{3,}+)(?![\\w{])");
  private static final Pattern SNAKE_CASE = Pattern.compile("(?<=[A-Za-z\\d]{2})_(?=[a-z]{3})");
  private static final Pattern STRAY_BACKSLASH = Pattern.compile("(?<!\\\\)\\\\(?=[A-Za-z]_)");
  private static final Pattern RESERVED = Pattern.compile("(?<!\\\\)[%#$]");
  private static final Pattern DELIMITER = Pattern.compile(" *+\\\\(?:begin|end)\\{\\w+\\*?}");
  private static final Pattern ALIGNMENT = Pattern.compile("(?<!\\\\)&");
  private static final String ROW_END = "\\\\";

  private Tex() {}

  /** An algorithm written as a formula would run together on one line. */
  static boolean isPseudoCode(List<String> lines) {
    return lines.stream().map(String::strip).anyMatch(l -> l.equals("then") || l.equals("else"));
  }

  static boolean isDelimiter(String line) {
    return DELIMITER.matcher(line).matches();
  }

  static String inline(String source) {
    String tex = mend(source);
    return !tex.contains("\\begin") && ALIGNMENT.matcher(tex).find()
        ? within("aligned", tex).replace('\n', ' ')
        : tex;
  }

  /** Gives each equation a row, in the environment that Sphinx would have supplied. */
  static String display(List<String> lines) {
    List<String> rows = lines.stream().map(String::strip).map(Tex::mend).toList();
    boolean ownEnvironment = rows.stream().anyMatch(row -> row.contains("\\begin"));
    StringBuilder out = new StringBuilder();
    String previous = "";
    boolean afterBlank = false;
    int openBraces = 0;
    for (String row : rows) {
      if (!row.isEmpty()) {
        if (!previous.isEmpty()) {
          boolean newRow = afterBlank || (isEquation(previous) && isEquation(row));
          out.append(newRow && openBraces == 0 && !previous.endsWith(ROW_END) ? " " + ROW_END : "");
          out.append('\n');
        }
        out.append(row);
        openBraces += row.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
        previous = row;
      }
      afterBlank = row.isEmpty() && !ownEnvironment;
    }
    String tex = out.substring(0, out.length() - (previous.endsWith(ROW_END) ? 2 : 0)).strip();
    if (ownEnvironment) {
      return tex;
    } else if (ALIGNMENT.matcher(tex).find()) {
      return within("aligned", tex);
    }
    return tex.contains(ROW_END) ? within("gathered", tex) : tex;
  }

  /** An equals sign in braces, as in the bounds of a sum, does not count. */
  private static boolean isEquation(String row) {
    return row.replaceAll("\\{[^{}]*+}", "{}").indexOf('=') > 0;
  }

  private static String within(String environment, String tex) {
    return "\\begin{" + environment + "}\n" + tex + "\n\\end{" + environment + "}";
  }

  private static String mend(String source) {
    // A C++ compiler reads the start of \alpha and \beta as an escape in an ordinary string.
    String tex = source.replace("\007", "\\a").replace("\b", "\\b");
    tex =
        SCRIPT
            .matcher(tex)
            .replaceAll(script -> (script.group(1).equals("b") ? "_" : "^") + "{$2}");
    tex = STRAY_BACKSLASH.matcher(tex).replaceAll("");
    tex = WORD_SUBSCRIPT.matcher(tex).replaceAll("$1_{$2}");
    tex = SNAKE_CASE.matcher(tex).replaceAll("\\\\_");
    return RESERVED.matcher(tex).replaceAll("\\\\$0");
  }
}
