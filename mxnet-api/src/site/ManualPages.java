import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * Puts the README, and each file that its links lead to, into the site's folder {@code manual}. The
 * build runs it from this source, with the repository's folder and the site's.
 */
final class ManualPages {
  private static final List<Extension> EXTENSIONS =
      List.of(TablesExtension.create(), HeadingAnchorExtension.create());

  private final Path repository;
  private final Path site;
  private final Path readme;

  /** The files to show, in the order in which they were first linked. */
  private final List<Path> sources = new ArrayList<>();

  private ManualPages(Path repository, Path site) {
    this.repository = repository;
    this.site = site;
    this.readme = repository.resolve("README.md");
  }

  public static void main(String[] args) throws IOException {
    new ManualPages(Path.of(args[0]).toRealPath(), Path.of(args[1]).toAbsolutePath().normalize())
        .write();
  }

  private void write() throws IOException {
    Map<Path, Element> pages = new LinkedHashMap<>();
    sources.add(readme);
    for (int i = 0; i < sources.size(); i++) {
      Path source = sources.get(i);
      Files.createDirectories(target(source).getParent());
      if (isPicture(source)) {
        Files.copy(source, target(source), StandardCopyOption.REPLACE_EXISTING);
      } else {
        pages.put(source, read(source));
      }
    }
    Map<Path, String> chapters = new LinkedHashMap<>(Map.of(readme, "Introduction"));
    List<List<String>> headings = new ArrayList<>();
    pages.forEach(
        (source, body) -> {
          if (source.getParent().equals(repository.resolve("docs"))) {
            chapters.put(source, title(body));
            for (Element heading : body.select("h1, h2, h3")) {
              String url = site.relativize(target(source)) + "#" + heading.id();
              headings.add(List.of(heading.text(), title(body), url));
            }
          }
        });
    for (Map.Entry<Path, Element> page : pages.entrySet()) {
      Files.writeString(target(page.getKey()), frame(page.getKey(), page.getValue(), chapters));
    }
    Files.writeString(
        site.resolve("manual/headings.js"),
        "window.manualIndex = " + new Gson().toJson(headings) + ";\n");
  }

  private Element read(Path source) throws IOException {
    String text = Files.readString(source);
    Document page = Document.createShell("");
    page.outputSettings().prettyPrint(false);
    Element body = page.body();
    if (!source.toString().endsWith(".md")) {
      body.appendElement("h1").text(repository.relativize(source).toString());
      body.appendElement("pre").text(text);
      return body;
    }
    Parser parser = Parser.builder().extensions(EXTENSIONS).build();
    body.html(HtmlRenderer.builder().extensions(EXTENSIONS).build().render(parser.parse(text)));
    // The links of a table of pages come first, since it has them in reading order.
    List<Element> links = new ArrayList<>(body.select("td a[href]"));
    body.select("a[href], img[src]").stream().filter(a -> !links.contains(a)).forEach(links::add);
    links.forEach(link -> follow(source, link));
    return body;
  }

  /** Points a link at its file's page. A folder has one only if it has a README. */
  private void follow(Path source, Element link) {
    String attribute = link.hasAttr("src") ? "src" : "href";
    String[] address = link.attr(attribute).split("(?=#)", 2);
    if (address[0].matches("#.*|[a-z]+:.*")) {
      return;
    }
    Path named = source.resolveSibling(address[0]).normalize();
    if (!Files.exists(named) || !named.startsWith(repository)) {
      throw new IllegalArgumentException(source + " links to " + address[0] + ", which is absent");
    }
    Path file = Files.isDirectory(named) ? named.resolve("README.md") : named;
    if (!Files.exists(file)) {
      link.tagName("span").removeAttr(attribute).attr("title", repository.relativize(named) + "/");
      return;
    }
    if (!sources.contains(file)) {
      sources.add(file);
    }
    link.attr(attribute, href(source, target(file)) + (address.length > 1 ? address[1] : ""));
  }

  private Path target(Path source) {
    String path = repository.relativize(source).toString().replaceFirst("^docs/", "");
    String page = path.replaceFirst("README\\.md$", "index").replaceFirst("\\.md$", "") + ".html";
    return site.resolve("manual").resolve(isPicture(source) ? path : page);
  }

  private String href(Path from, Path to) {
    return target(from).getParent().relativize(to).toString();
  }

  private static boolean isPicture(Path file) {
    return file.toString().matches(".*\\.(?:png|svg|jpg)");
  }

  private static String title(Element body) {
    return body.expectFirst("h1").text();
  }

  private String frame(Path source, Element body, Map<Path, String> chapters) {
    String contents =
        chapters.entrySet().stream()
            .map(
                chapter ->
                    new Element("a")
                        .attr("href", href(source, target(chapter.getKey())))
                        .attr("aria-current", chapter.getKey().equals(source) ? "page" : "false")
                        .text(chapter.getValue())
                        .outerHtml())
            .collect(joining("\n"));
    return """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        %2$s
        <link rel="stylesheet" href="%1$s/site/manual.css">
        </head>
        <body>
        <header>
        <a href="%1$s/index.html">Overview</a>
        <a href="#contents">Manual</a>
        <a href="%1$s/dev/typedmx/api/doc-files/topics.html">Topics</a>
        <a href="%1$s/dev/typedmx/api/doc-files/operators.html">Operators</a>
        <form action="%1$s/index.html"><input type="search" name="q" placeholder="Search" aria-label="Search"></form>
        </header>
        <main>
        %3$s</main>
        <nav id="contents" aria-label="The manual's pages">
        %4$s
        </nav>
        </body>
        </html>
        """
        .formatted(
            href(source, site),
            new Element("title").text(title(body)).outerHtml(),
            body.html(),
            contents);
  }
}
