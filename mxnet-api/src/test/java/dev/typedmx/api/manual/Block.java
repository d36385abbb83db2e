package dev.typedmx.api.manual;

import java.util.regex.Pattern;

/**
 * A block of code on a page.
 *
 * @param language empty if the block names none
 * @param file the word after the language, which is the name of the file that it shows, or empty
 */
public record Block(Page page, long line, String language, String file, String code) {
  private static final Pattern JAVA_LINE =
      Pattern.compile("(?m)^\\s*@[A-Z]\\w+\\b.*$|^.*[\\w)\\]*\"](?:;|(?<=\\)) \\{)\\s*(?://.*)?$");

  /** Whether it reads as Java, though nothing would compile it. */
  public boolean isUnmarkedJava() {
    return !language.matches("java|groovy|cpp") && JAVA_LINE.matcher(code).find();
  }

  /** Whether it is Java that the next block answers with javac's errors. */
  public boolean isMistake() {
    return language.equals("java") && !file.isEmpty() && !isOfTheTutorial();
  }

  /** Whether it is Java that must compile by itself. */
  public boolean isSnippet() {
    return language.equals("java") && file.isEmpty();
  }

  /** {@code .ci/check-tutorial} writes and builds those files. */
  private boolean isOfTheTutorial() {
    return page.path().endsWith("docs/tutorial.md");
  }

  @Override
  public String toString() {
    return page.path() + ":" + line;
  }
}
