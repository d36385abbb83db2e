package dev.typedmx.api.site;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toSet;

import dev.typedmx.api.ApiModel;
import dev.typedmx.api.OnlyOn;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@OnlyOn(
    line = "2.0",
    because =
        "The same generator and scripts make both sites, and only this has the page of differences")
class SiteIT {
  private static final String OPS = "dev/typedmx/api/ops/";
  private static final Pattern RAW_MARKUP =
      Pattern.compile(
          "``|:(math|func|class|ref|py):|\\.\\. \\w[\\w-]*::|\\{@\\w|Defined in \\S+:L?\\d");
  private static final Pattern NO_SENTENCE =
      Pattern.compile("\\S*|Calls the operator \\w+\\.|Sets \\w+\\.|(Examples?|Parameters)\\b.*");

  private static final Map<String, Document> PAGES = new TreeMap<>();

  @BeforeAll
  static void read() throws IOException {
    Site.pages().forEach(page -> PAGES.put(page, Site.read(page)));
  }

  @AfterAll
  static void forget() {
    PAGES.clear();
  }

  @Test
  void showsTheApiAndTheRuntimeButNothingInternal() {
    assertThat(PAGES.keySet())
        .containsAtLeast("dev/typedmx/api/MX.html", "dev/typedmx/NDArray.html", OPS + "Np.html");
    assertThat(PAGES.keySet().stream().filter(page -> page.startsWith("dev/typedmx/internal/")))
        .isEmpty();
  }

  @Test
  void leavesNoRawMarkupOutsideCodeBlocks() {
    List<String> found = new ArrayList<>();
    PAGES.forEach(
        (name, page) -> {
          if (name.startsWith("manual/")) {
            return; // It speaks of that markup, and is not made from it.
          }
          Element prose = page.body().clone();
          prose.select("pre").remove();
          String text = prose.text();
          RAW_MARKUP
              .matcher(text)
              .results()
              .forEach(
                  m ->
                      found.add(
                          name + ": " + text.substring(Math.max(0, m.start() - 60), m.end())));
        });

    assertThat(found).isEmpty();
  }

  @Test
  void everyPublicMethodOpensWithASentenceOfItsOwn() {
    Set<String> blank = new TreeSet<>();
    int methods = 0;
    for (Map.Entry<String, Document> page : PAGES.entrySet()) {
      for (Element cell :
          page.getValue().select("section.method-summary .col-last:not(.table-header)")) {
        String name = cell.previousElementSibling().select("a.member-name-link").text();
        String summary = cell.text();
        methods++;
        if (NO_SENTENCE.matcher(summary).matches() || letters(summary).equals(letters(name))) {
          blank.add(page.getKey() + "#" + name + ": " + summary);
        }
      }
    }

    assertThat(methods).isGreaterThan(2000);
    assertThat(blank).isEmpty();
  }

  private static String letters(String text) {
    return text.replaceAll("[^A-Za-z\\d]", "").toLowerCase(Locale.ROOT);
  }

  @Test
  void everyPackageAndTypeHasAnOverview() {
    for (String list : List.of("allpackages-index.html", "allclasses-index.html")) {
      List<Element> cells = PAGES.get(list).select(".col-last:not(.table-header)");

      assertThat(cells).isNotEmpty();
      assertThat(
              cells.stream()
                  .filter(cell -> cell.text().matches("\\S*|Operators for MXNet.*"))
                  .map(cell -> cell.previousElementSibling().text()))
          .isEmpty();
    }
  }

  @Test
  void everyLinkWithinTheSiteLeadsSomewhere() {
    Map<Path, Set<String>> ids = new HashMap<>();
    PAGES.forEach(
        (name, page) ->
            ids.put(Site.ROOT.resolve(name), Set.copyOf(page.select("[id]").eachAttr("id"))));
    Set<String> broken = new TreeSet<>();
    PAGES.forEach(
        (name, page) -> {
          for (String href :
              Set.copyOf(page.select("a[href]:not([href^=http])").eachAttr("href"))) {
            URI link = URI.create(href);
            Path from = Site.ROOT.resolve(name);
            Path to =
                link.getPath().isEmpty() ? from : from.resolveSibling(link.getPath()).normalize();
            if (!Files.exists(to)
                || (link.getFragment() != null && !ids.get(to).contains(link.getFragment()))) {
              broken.add(name + " -> " + href);
            }
          }
        });

    assertThat(broken).isEmpty();
  }

  @Test
  void theFrontPageLeadsToTheTasksAndToEveryPageOfTheManual() throws IOException {
    assertThat(PAGES.get("index.html").select("ul.ways a").eachAttr("href"))
        .containsExactly(
            "#first-result", "#training", "#serving", "#loader", "./manual/index.html");
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      assertThat(PAGES.get("manual/index.html").select("nav a").eachAttr("href"))
          .containsAtLeastElementsIn(
              docs.map(file -> file.getFileName().toString())
                  .filter(name -> name.endsWith(".md"))
                  .map(name -> name.replace(".md", ".html"))
                  .toList());
    }
  }

  @Test
  void thePageOfTopicsHasEachMethodOfTheIndexOnce() {
    Document topics = PAGES.get(Site.INDEX.replace("operators", "topics"));

    assertThat(topics.select("td a").eachText())
        .containsExactlyElementsIn(PAGES.get(Site.INDEX).select("td a").eachText());
    assertThat(
            topics
                .select("#reductions ~ table tr:has(td:eq(0):matches(^np...sum$)) td:eq(2) a")
                .eachText())
        .contains("nd().sum");
  }

  @Test
  void anEntrySaysWhatToPreferAndWhatTheOlderLineLacks() {
    assertThat(detail("Nd", "sum").select(".advice").text())
        .isEqualTo("For new code, prefer np().sum.");
    assertThat(detail("Npx", "boxNms").select(".remark").text())
        .isEqualTo("MXNet 1.9.1: Lacks this method.");
  }

  @Test
  void theIndexPageListsEveryMethodOfEveryNamespace() throws ClassNotFoundException {
    Set<String> routes = new TreeSet<>();
    Map<String, Class<?>> namespaces = ApiModel.namespaceClasses();
    namespaces.forEach(
        (route, type) ->
            Stream.of(type.getMethods())
                .filter(
                    m ->
                        m.getDeclaringClass() != Object.class
                            && !namespaces.containsValue(m.getReturnType()))
                .forEach(m -> routes.add(route + "." + m.getName())));

    assertThat(PAGES.get(Site.INDEX).select("td:eq(2) a").eachText())
        .containsAtLeastElementsIn(routes);
    assertThat(PAGES.get(Site.INDEX).select("tr:has(a:matches(^npx...boxNms$)) td").eachText())
        .containsExactly(
            "_contrib_box_nms _npx_box_nms",
            "mx.npx.box_nms",
            "npx().boxNms",
            "Applies non-maximum suppression: of the boxes that overlap, it keeps the one with the"
                + " best score.")
        .inOrder();
  }

  @Test
  void aMentionLinksToTheMethodOfThatName() {
    assertThat(links("Nd", "batchTake")).contains("pick");
    assertThat(links("Nd", "broadcastPlus")).contains("broadcastAdd");
    assertThat(links("NdContrib", "dglGraphCompact")).contains("dglCsrNeighborUniformSample");
    assertThat(links("Nd", "fullyConnected")).doesNotContain("indices");
  }

  private static Set<String> links(String type, String method) {
    return detail(type, method)
        .select(".block a[href*=#]:not(.names a), .deprecation-comment a")
        .eachAttr("href")
        .stream()
        .map(href -> href.replaceAll(".*#|\\(.*", ""))
        .collect(toSet());
  }

  @Test
  void onlyTheNameThatANoticeIsAboutIsDeprecated() {
    for (String method : List.of("sliceChannel", "crop", "normal", "batchTake")) {
      assertThat(detail("Nd", method).select(".annotations").text()).isEqualTo("@Deprecated");
    }
    for (String method : List.of("concat", "split", "slice", "reshape", "randomNormal")) {
      assertThat(detail("Nd", method).text()).doesNotContainMatch("(?i)deprecated");
    }
  }

  private static Element detail(String type, String method) {
    return PAGES.get(OPS + type + ".html").selectFirst("section.detail[id^='" + method + "(']");
  }
}
