package dev.typedmx.api.manual;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    assertThat(Page.all().stream().filter(Page::isMarkdown).flatMap(LinksTest::broken)).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsFound() {
    Page page =
        new Page(
            Path.of("../docs/new.md"),
            "# Top\n[a](#top) [b](gone.md) [c](lines.md#gone) [d](lines.md#what-191-lacks)");

    assertThat(broken(page))
        .containsExactly("../docs/new.md: ](gone.md)", "../docs/new.md: ](lines.md#gone)");
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    String readme = Files.readString(Path.of("../README.md"));

    for (Page page : Page.all()) {
      if (page.path().startsWith("../docs")) {
        assertThat(readme).contains("(docs/" + page.path().getFileName() + ")");
      }
    }
  }

  private static Stream<String> broken(Page page) {
    return LINK.matcher(page.prose().replaceAll("`[^`\\n]*`", ""))
        .results()
        .filter(link -> !leadsSomewhere(page, link.group(1), link.group(2)))
        .map(link -> page.path() + ": " + link.group());
  }

  private static boolean leadsSomewhere(Page page, String file, String anchor) {
    if (file.isEmpty()) {
      return anchors(page).contains(anchor);
    }
    Path target = page.path().resolveSibling(file);
    return Files.exists(target)
        && (anchor.isEmpty() || anchors(Page.read(target)).contains(anchor));
  }

  private static List<String> anchors(Page page) {
    return page.prose()
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", ""))
        .map(words -> words.replace(' ', '-'))
        .toList();
  }
}
