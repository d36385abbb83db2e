package dev.typedmx.codegen.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static javax.tools.StandardLocation.CLASS_OUTPUT;
import static javax.tools.StandardLocation.SOURCE_OUTPUT;

import com.google.gson.Gson;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.writing.Tsv;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.FileObject;

/** Every method of the namespaces, with all of its names. */
public final class MethodIndex {
  private final Api api;
  private final List<IndexRow> rows;

  /** Lists an API's methods. */
  public MethodIndex(Api api) {
    this.api = api;
    rows = IndexRow.allOf(api);
  }

  /** Writes the table among the classes, and the pages among the sources. */
  public void writeTo(Filer filer, Element origin) throws IOException {
    List<List<String>> table = table();
    write(
        filer.createResource(CLASS_OUTPUT, api.layout().internalPackage(), "index.tsv", origin),
        table.stream().map(cells -> Tsv.line(cells.toArray(String[]::new))).collect(joining()));
    Map<String, String> files =
        Map.of(
            "operators.html", IndexPages.byNamespace(rows),
            "topics.html", IndexPages.byTopic(api.catalog().topics(), rows),
            "operators.js", "window.operatorIndex = " + new Gson().toJson(table) + ";\n");
    for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
      write(
          filer.createResource(
              SOURCE_OUTPUT, api.layout().rootPackage(), "doc-files/" + file.getKey(), origin),
          file.getValue());
    }
  }

  private static void write(FileObject file, String text) throws IOException {
    try (OutputStream out = file.openOutputStream()) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /**
   * What searches read, the everyday methods first: the route, the class, the native names, the
   * Python name, the summary and the route to prefer.
   */
  private List<List<String>> table() {
    return rows.stream()
        .sorted(Comparator.comparing(IndexRow::isDeprecated).thenComparing(r -> r.listing().rank()))
        .map(
            row ->
                List.of(
                    row.method().route(),
                    row.className(),
                    row.nativeNames(),
                    row.pythonName(),
                    row.summary(),
                    row.preferred()))
        .toList();
  }
}
