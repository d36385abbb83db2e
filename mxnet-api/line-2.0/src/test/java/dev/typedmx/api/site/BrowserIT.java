package dev.typedmx.api.site;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.Gson;
import dev.typedmx.api.OnlyOn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("browser")
@OnlyOn(
    line = "2.0",
    because =
        "The same generator and scripts make both sites, and only this has the page of differences")
class BrowserIT {
  private static final String TARGET =
      "document.getElementById(decodeURIComponent(location.hash.slice(1)))"
          + "?.closest('section.detail')";
  private static final String RESULTS =
      "[...document.querySelectorAll('.ui-autocomplete .ui-menu-item-wrapper')]";
  private static final String FIRST_RESULT = RESULTS + "[0].querySelector('b').textContent";
  private static final String OVERFLOWING =
      "[...document.querySelectorAll('html, .flex-header, .flex-content, section.detail')]"
          + ".filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.className || e.tagName)";
  private static final String KINDS =
      "index|lines|deprecated-list|serialized-form|index-files/index-2"
          + "|manual/(index|performance|contributing)"
          + "|dev/typedmx/api/(MX|nn/package-summary|doc-files/(topics|operators))"
          + "|dev/typedmx/api/ops/(NdLinalg|NpxModulatedDeformableConvolutionOptions.*)";

  @TempDir static Path profile;
  private static Chromium browser;

  @BeforeAll
  static void start() throws Exception {
    browser = new Chromium(profile);
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void nothingFailedOrLeftTheSite() throws Exception {
    browser.waitUntil("document.readyState === 'complete' && document.fonts.status === 'loaded'");
    List<String> errors = List.copyOf(browser.errors);
    List<String> requests = List.copyOf(browser.requests);
    browser.errors.clear();
    browser.requests.clear();
    assertThat(errors).isEmpty();
    assertThat(requests).isNotEmpty();
    assertThat(
            requests.stream()
                .filter(url -> !url.startsWith(Site.url("")) && !url.startsWith("data:")))
        .isEmpty();
  }

  @Test
  void aNativeNameLeadsToItsMethodAndItsRenderedFormula() throws Exception {
    searchAndFollow("_npx_fully_connected", "npx().fullyConnected");
    browser.waitUntil(TARGET + ".querySelector('.math .katex')?.offsetWidth > 0");

    assertThat(browser.evaluate(TARGET + ".querySelector('.math annotation').textContent"))
        .isEqualTo("Y = XW^T + b");
    browser.waitUntil(
        "[...document.fonts].some(f => f.family.includes('KaTeX_Math') && f.status === 'loaded')");
    assertThat(browser.evaluate(TARGET + ".querySelectorAll('.member-signature').length"))
        .isEqualTo("2");
    assertThat(Double.parseDouble(browser.evaluate(TARGET + ".getBoundingClientRect().top")))
        .isWithin(150)
        .of(100);
  }

  @Test
  void aPythonNameLeadsToAComposite() throws Exception {
    searchAndFollow("mx.np.random.chisquare", "np().random().chisquare");

    assertThat(browser.evaluate(TARGET + ".querySelector('h3').textContent.trim()"))
        .isEqualTo("chisquare");
  }

  /** They are all set on one small page, since the large ones take seconds to open. */
  @Test
  void everyFormulaRenders() throws Exception {
    Set<String> formulas = new TreeSet<>();
    for (String page : Site.pages()) {
      if (Files.readString(Site.ROOT.resolve(page)).contains("class=\"math\"")) {
        Site.read(page).select(".math").forEach(formula -> formulas.add(formula.wholeText()));
      }
    }
    browser.open(Site.url("dev/typedmx/api/ops/NdImage.html"));
    browser.waitUntil("document.querySelector('.math .katex')");

    assertThat(formulas.size()).isGreaterThan(50);
    // It throws for a formula that it cannot set.
    assertThat(
            browser.evaluate(
                new Gson().toJson(formulas)
                    + ".map(f => katex.renderToString(f, {displayMode: true, strict: false})).length"))
        .isEqualTo(String.valueOf(formulas.size()));
  }

  @Test
  void theIndexPageIsInTheMenuAndKeepsItsFilterAfterBack() throws Exception {
    browser.open(Site.url("index.html"));
    browser.open(
        browser.evaluate(
            "[...document.querySelectorAll('.nav-list a')].find(a => a.text === 'Operators').href"));
    browser.evaluate("document.querySelector('input.filter').focus()");
    browser.type("mx.npx.box_nms");

    String shown =
        "[...document.querySelectorAll('table.operators td a')].filter(a => a.checkVisibility())";
    assertThat(browser.evaluate(shown + ".map(a => a.text)")).isEqualTo("npx().boxNms");

    browser.open(browser.evaluate(shown + "[0].href"));
    browser.evaluate("setTimeout(() => history.back())");
    browser.waitUntil(
        "document.readyState === 'complete' && document.querySelector('input.filter')");

    assertThat(browser.evaluate("document.querySelector('input.filter').value"))
        .isEqualTo("mx.npx.box_nms");
    assertThat(browser.evaluate(shown + ".map(a => a.text)")).isEqualTo("npx().boxNms");
  }

  @Test
  void searchRanksTheEverydayMethodFirst() throws Exception {
    browser.open(Site.url("index.html"));
    Map<String, String> expected = new TreeMap<>();
    Map<String, String> found = new TreeMap<>();
    for (String pair :
        List.of(
            "sum=np().sum",
            "mean=np().mean",
            "reshape=np().reshape",
            "concat=np().concat",
            "conv=Nn.conv",
            "convol=npx().convolution",
            "Convolution=npx().convolution",
            "FullyConnected=npx().fullyConnected",
            "batch_norm=npx().batchNorm",
            "softmax=npx().softmax",
            "normal=np().random().normal",
            "np.linalg.svd=np().linalg().svd",
            "mx.nd.sum=nd().sum",
            "_contrib_box_nms=npx().boxNms",
            "mx.npx.box_nms=npx().boxNms",
            "box_nms=npx().boxNms",
            "mx.nd.contrib.box_nms=nd().contrib().boxNms",
            "mx.np().dot(=np().dot",
            "_npi_matmul=np().matmul",
            "singular value decomposition=np().linalg().svd",
            "predict=Model.predict",
            "loadModel=MX.loadModel",
            "Shape=Shape",
            "NDArray=NDArray",
            "qqqq=Nothing matches")) {
      String[] parts = pair.split("=", 2);
      expected.put(parts[0], parts[1]);
      found.put(parts[0], search(parts[0]));
    }

    assertThat(found).isEqualTo(expected);
  }

  @Test
  void theManualHandsASearchToTheFrontPage() throws Exception {
    browser.open(Site.url("manual/serving.html"));
    browser.evaluate("document.querySelector('header input').focus()");
    browser.type("matmul\r");
    browser.waitUntil(RESULTS + ".length");

    assertThat(browser.evaluate(FIRST_RESULT)).isEqualTo("np().matmul");
  }

  @Test
  void joiningOverloadsLosesNoExampleAndNoAnchor() throws Exception {
    String page = "dev/typedmx/api/ops/NpRandom.html";
    Document source = Site.read(page);
    browser.open(Site.url(page));

    assertThat(
            browser
                .evaluate("[...document.querySelectorAll('[id]')].map(e => e.id).join('|')")
                .split("\\|"))
        .asList()
        .containsAtLeastElementsIn(source.select("section.detail").eachAttr("id"));
    assertThat(
            browser.evaluate(
                "new Set([...document.querySelectorAll('pre.example')].map(e => e.textContent.replace(/\\s/g, ''))).size"))
        .isEqualTo(
            String.valueOf(
                source.select("pre.example").eachText().stream()
                    .map(text -> text.replaceAll("\\s", ""))
                    .distinct()
                    .count()));
    assertThat(browser.evaluate("document.querySelectorAll('details.overload').length"))
        .isNotEqualTo("0");
  }

  /** It opens a page of each kind. All of them take minutes, with {@code -Dtypedmx.pages=.*}. */
  @Test
  void noPageScrollsSidewaysOnAPhone() throws Exception {
    String wanted = System.getProperty("typedmx.pages", "(" + KINDS + ")\\.html");
    List<String> pages = Site.pages().stream().filter(page -> page.matches(wanted)).toList();
    List<String> wide = new ArrayList<>();
    browser.send(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 844, "deviceScaleFactor", 1, "mobile", false));
    try {
      for (String page : pages) {
        if (!page.equals("overview-summary.html")) { // It only redirects.
          browser.open(Site.url(page));
          browser.waitUntil("!document.querySelector('.math:not([title], :has(.katex))')");
          // An entry that is out of sight is not laid out, and one in sight cuts off what
          // overflows.
          browser.evaluate(
              "document.querySelectorAll('section').forEach(s => s.style.contentVisibility = 'visible')");
          if (!browser.evaluate(OVERFLOWING).isEmpty()) {
            wide.add(page + ": " + browser.evaluate(OVERFLOWING));
          }
        }
      }
    } finally {
      browser.send("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    assertThat(pages).isNotEmpty();
    assertThat(wide).isEmpty();
  }

  /** Types a query in place of the last, and gives the first result. */
  private static String search(String query) throws Exception {
    browser.waitUntil("$('#search-input').data('custom-catcomplete')?.options.delay === 100");
    browser.evaluate("$('#search-input').val('').catcomplete('close').focus()");
    browser.evaluate("$('.ui-autocomplete').empty()");
    browser.send("Input.insertText", Map.of("text", query));
    browser.waitUntil(RESULTS + ".length");
    return browser.evaluate(FIRST_RESULT);
  }

  private static void searchAndFollow(String name, String method) throws Exception {
    browser.open(Site.url("index.html"));
    assertThat(search(name)).isEqualTo(method);
    browser.evaluate("setTimeout(result => result.click(), 0, " + RESULTS + "[0])");
    browser.waitUntil("document.readyState === 'complete' && " + TARGET);
  }
}
