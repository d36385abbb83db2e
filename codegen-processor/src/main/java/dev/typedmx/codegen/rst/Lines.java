package dev.typedmx.codegen.rst;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A cursor over lines, which hands out runs of them by indentation. */
final class Lines {
  private final List<String> lines;
  private int position;

  Lines(List<String> lines) {
    this.lines = dedent(lines);
  }

  static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }

  /** The lines without their common indentation or the blank lines around them. */
  static List<String> dedent(List<String> lines) {
    int from = 0;
    int to = lines.size();
    while (from < to && lines.get(from).isEmpty()) {
      from++;
    }
    while (from < to && lines.get(to - 1).isEmpty()) {
      to--;
    }
    int common = lines.stream().filter(l -> !l.isEmpty()).mapToInt(Lines::indent).min().orElse(0);
    return lines.subList(from, to).stream()
        .map(l -> l.isEmpty() ? l : l.substring(common))
        .toList();
  }

  /** The text after a marker, followed by the lines that hang under it. */
  static List<String> hanging(String first, List<String> rest) {
    List<String> all = new ArrayList<>(List.of(first));
    if (!rest.isEmpty() && rest.get(0).isEmpty()) {
      all.add("");
    }
    all.addAll(dedent(rest));
    return all;
  }

  boolean atStart() {
    return position == 0;
  }

  boolean hasNext() {
    return position < lines.size();
  }

  /** The line so many ahead, which is blank past the end. */
  String peek(int ahead) {
    return position + ahead < lines.size() ? lines.get(position + ahead) : "";
  }

  /** The next line that is not blank, if there is one. */
  String peekText() {
    int ahead = 0;
    while (position + ahead < lines.size() && peek(ahead).isEmpty()) {
      ahead++;
    }
    return peek(ahead);
  }

  String next() {
    String line = peek(0);
    position++;
    return line;
  }

  /** Moves to the next line that is not blank, and tells whether there is one. */
  boolean skipBlank() {
    takeWhile(String::isEmpty);
    return hasNext();
  }

  List<String> takeWhile(Predicate<String> test) {
    List<String> taken = new ArrayList<>();
    while (hasNext() && test.test(peek(0))) {
      taken.add(next());
    }
    return taken;
  }

  List<String> takeUntilBlank() {
    return takeWhile(line -> !line.isEmpty());
  }

  List<String> takeDeeperThan(int indent) {
    return takeWhile(line -> line.isEmpty() || indent(line) > indent);
  }

  /** Takes what a line of this indentation introduces, even if that is indented too little. */
  List<String> takeBodyOf(int indent) {
    return takeDeeperThan(indent(peekText()) > indent ? indent : 0);
  }
}
