package dev.typedmx.api.site;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** The built site. */
final class Site {
  static final Path ROOT = Path.of("line-2.0/target/reports/apidocs").toAbsolutePath();
  static final String INDEX = "dev/typedmx/api/doc-files/operators.html";

  private Site() {}

  /** Every page, by its path from the root. */
  static List<String> pages() throws IOException {
    try (Stream<Path> files = Files.walk(ROOT)) {
      return files
          .map(file -> ROOT.relativize(file).toString())
          .filter(name -> name.endsWith(".html"))
          .sorted()
          .toList();
    }
  }

  static String url(String page) {
    return ROOT.toUri() + page;
  }

  static Document read(String page) {
    try {
      return Jsoup.parse(ROOT.resolve(page), "UTF-8", url(page));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
