package dev.typedmx.codegen.index;

import static dev.typedmx.codegen.rst.RstDocument.escape;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.typedmx.codegen.model.Catalog.Topic;
import dev.typedmx.codegen.rst.RstDocument;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Pages for a {@code doc-files} folder, where Javadoc resolves their links. */
final class IndexPages {
  private IndexPages() {}

  /** Every method, with its other names. */
  static String byNamespace(List<IndexRow> rows) {
    StringBuilder body =
        new StringBuilder(
            """
            <p>Each method with its names in the native library and in Python.
            A method that has no native name is written in Java, over other operators.</p>
            """);
    grouped(rows, IndexRow::className)
        .forEach(
            (className, members) ->
                body.append(
                    table(
                        "operators",
                        "{@link %s %s()}"
                            .formatted(
                                className, members.get(0).method().namespace().replace(".", "().")),
                        List.of("Native name", "Python name", "Java method", "Summary"),
                        members,
                        row ->
                            List.of(
                                escape(row.nativeNames()),
                                escape(row.pythonName()),
                                row.link(),
                                escape(row.summary())))));
    return page("Operator index", body);
  }

  /** The methods to use for each topic, each with those that it stands for. */
  static String byTopic(List<Topic> topics, List<IndexRow> rows) {
    Map<String, List<IndexRow>> others = grouped(rows, IndexRow::preferred);
    Map<Optional<Topic>, List<IndexRow>> members =
        grouped(
            others.getOrDefault("", List.of()).stream()
                .sorted(
                    Comparator.comparing(IndexRow::isDeprecated)
                        .thenComparing(row -> row.listing().rank()))
                .toList(),
            row -> row.listing().topic());
    List<Topic> shown = topics.stream().filter(t -> members.containsKey(Optional.of(t))).toList();
    StringBuilder body =
        new StringBuilder(
            """
            <p>The first column has the method to use. The last has those that do much the same under
            another namespace or name, for code that is ported from elsewhere.</p>
            """);
    body.append(
        shown.stream()
            .map(t -> "<a href=\"#%s\">%s</a>".formatted(t.id(), escape(t.title())))
            .collect(joining("\n", "<div class=\"topics\">\n", "\n</div>\n")));
    for (Topic topic : shown) {
      body.append("<h2 id=\"%s\">%s</h2>\n".formatted(topic.id(), escape(topic.title())))
          .append(RstDocument.parse(topic.description()).toFragment(name -> Optional.empty()))
          .append(
              table(
                  "operators by-topic",
                  escape(topic.title()),
                  List.of("Method", "Summary", "Also"),
                  members.getOrDefault(Optional.of(topic), List.of()),
                  row ->
                      List.of(
                          row.link(),
                          escape(row.summary()),
                          others.getOrDefault(row.method().route(), List.of()).stream()
                              .map(IndexRow::link)
                              .collect(joining(" ")))));
    }
    return page("Operators by topic", body);
  }

  private static <K> Map<K, List<IndexRow>> grouped(List<IndexRow> rows, Function<IndexRow, K> by) {
    return rows.stream().collect(groupingBy(by, LinkedHashMap::new, toList()));
  }

  private static String table(
      String style,
      String caption,
      List<String> titles,
      List<IndexRow> rows,
      Function<IndexRow, List<String>> cells) {
    return "\n<table class=\"%s\">\n<caption>%s</caption>\n<thead><tr>%s</tr></thead>\n<tbody>\n%s</tbody>\n</table>\n"
        .formatted(
            style,
            caption,
            titles.stream().map(title -> "<th scope=\"col\">" + title + "</th>").collect(joining()),
            rows.stream()
                .map(
                    row -> "<tr><td>" + String.join("</td><td>", cells.apply(row)) + "</td></tr>\n")
                .collect(joining()));
  }

  private static String page(String title, CharSequence body) {
    return """
        <!DOCTYPE html>
        <html lang="en">
        <head><title>%1$s</title></head>
        <body>
        <h1>%1$s</h1>
        %2$s</body>
        </html>
        """
        .formatted(title, body);
  }
}
