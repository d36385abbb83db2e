package dev.typedmx.api.manual;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of Markdown, or an overview of the Javadoc site. */
public record Page(Path path, String text) {
  private static final Pattern FENCED =
      Pattern.compile("(?ms)^[ >]*(?<fence>```+|~~~+) *(\\S*) *([^\\n]*)\\n(.*?)^[ >]*\\k<fence>$");
  private static final Pattern INDENTED = Pattern.compile("(?m)(?<=\\n\\n)(?:(?: {4}|\\t).*\\n)+");
  private static final Pattern PREFORMATTED =
      Pattern.compile("(?s)<pre( class=\"snippet\")?[^>]*>(?:\\{@code\\n(.*?)}\\s*|(.*?))</pre>");

  /** The README, the changelog, the manual, the examples' READMEs and the site's overview. */
  public static List<Page> all() throws IOException {
    List<Path> paths =
        new ArrayList<>(List.of(Path.of("../README.md"), Path.of("../CHANGELOG.md")));
    for (String folder : List.of("../docs", "../examples", "src", TestedLine.FOLDER + "/src")) {
      // Another module's build may be deleting files in its target folder.
      int depth = folder.equals("../examples") ? 2 : Integer.MAX_VALUE;
      try (Stream<Path> files = Files.walk(Path.of(folder), depth)) {
        files
            .filter(file -> file.toString().matches(".*(\\.md|overview\\.html)"))
            .sorted()
            .forEach(paths::add);
      }
    }
    return paths.stream().map(Page::read).toList();
  }

  static Page read(Path path) {
    try {
      return new Page(path, Files.readString(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isMarkdown() {
    return path.toString().endsWith(".md");
  }

  /** Its blocks of code: the fenced ones in order, and then the indented ones. */
  public List<Block> blocks() {
    if (!isMarkdown()) {
      return PREFORMATTED
          .matcher(text)
          .results()
          .map(
              pre ->
                  block(
                      pre,
                      pre.group(1) == null ? "" : "java",
                      "",
                      requireNonNullElse(pre.group(2), pre.group(3))))
          .toList();
    }
    return Stream.concat(
            FENCED.matcher(text).results().map(f -> block(f, f.group(2), f.group(3), f.group(4))),
            INDENTED.matcher(prose()).results().map(found -> block(found, "", "", found.group())))
        .toList();
  }

  /** The text with blanks in the place of fenced blocks, so that positions stay. */
  String prose() {
    return FENCED.matcher(text).replaceAll(fenced -> fenced.group().replaceAll("(?s).", "\n"));
  }

  private Block block(MatchResult found, String language, String file, String code) {
    long line = text.substring(0, found.start()).lines().count() + 1;
    return new Block(this, line, language, file, code);
  }
}
