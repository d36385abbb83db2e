package dev.typedmx.api.site;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.OnlyOn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({
    "_contrib_box_nms, nd().contrib().boxNms",
    "mx.npx.box_nms, npx().boxNms",
    "box_nms, npx().boxNms"
  })
  void searchFindsAMethodByItsOtherNames(String name, String method) throws Exception {
    searchAndFollow(name, method);

    assertThat(browser.evaluate(TARGET + ".querySelector('h3').textContent.trim()"))
        .isEqualTo("boxNms");
  }

  @Test
  void aPythonNameLeadsToAComposite() throws Exception {
    searchAndFollow("mx.np.random.chisquare", "np().random().chisquare");

    assertThat(browser.evaluate(TARGET + ".querySelector('h3').textContent.trim()"))
        .isEqualTo("chisquare");
  }

  @Test
  void everyFormulaRenders() throws Exception {
    for (String page : Site.pages()) {
      if (page.startsWith("dev/")
          && Files.readString(Site.ROOT.resolve(page)).contains("class=\"math\"")) {
        browser.open(Site.url(page));
        browser.waitUntil("!document.querySelector('.math:not([title], :has(.katex))')");
        assertWithMessage(page)
            .that(
                browser.evaluate(
                    "[...document.querySelectorAll('.math:not(:has(.katex))')].map(f => f.title)"))
            .isEmpty();
      }
    }
  }

  @Test
  void theIndexPageIsInTheMenuAndCanBeFiltered() throws Exception {
    browser.open(Site.url("index.html"));
    browser.open(
        browser.evaluate(
            "[...document.querySelectorAll('.nav-list a')].find(a => a.text === 'Operators').href"));
    browser.evaluate("document.querySelector('input.filter').focus()");
    browser.type("mx.npx.box_nms");

    assertThat(
            browser.evaluate(
                "[...document.querySelectorAll('table.operators td a')].filter(a => a.checkVisibility()).map(a => a.text)"))
        .isEqualTo("npx().boxNms");
  }

  private static void searchAndFollow(String name, String method) throws Exception {
    browser.open(Site.url("index.html"));
    browser.waitUntil("window.tagSearchIndex && !document.getElementById('search-input').disabled");
    browser.evaluate("document.getElementById('search-input').focus()");
    browser.type(name);
    String result =
        RESULTS
            + ".find(r => r.textContent.includes('%s') && r.textContent.includes('%s'))"
                .formatted(name, method);
    browser.waitUntil(result);
    browser.evaluate("setTimeout(result => result.click(), 0, " + result + ")");
    browser.waitUntil("document.readyState === 'complete' && " + TARGET);
  }
}
