package dev.typedmx.dumper;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes how two specs differ, as a page of HTML that needs no other file. */
final class DifferencesPage {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%1$s</title>
      <style>
      body { font: 16px/1.5 system-ui, sans-serif; max-width: 70em; margin: auto; padding: 1em; }
      table { border-collapse: collapse; }
      th, td { border: 1px solid #ccc; padding: .2em .6em; text-align: left; vertical-align: top; }
      td, li { font: 14px/1.5 monospace; overflow-wrap: anywhere; }
      ul { columns: 24em; }
      </style>
      </head>
      <body>
      <main>
      <h1>%1$s</h1>
      <p>These are the names and types in the libraries' own registries, less the gradients.</p>
      """;

  private final StringBuilder page = new StringBuilder();
  private final String first;
  private final String second;

  private DifferencesPage(Spec first, Spec second) {
    this.first = first.library().version();
    this.second = second.library().version();
  }

  static String of(Spec first, Spec second) {
    DifferencesPage writer = new DifferencesPage(first, second);
    String title = "What differs between MXNet " + writer.first + " and " + writer.second;
    writer.page.append(HEAD.formatted(escape(title)));
    Differences.between(first, second).forEach(writer::add);
    return writer.page + "</main>\n</body>\n</html>\n";
  }

  private void add(Differences differences) {
    page.append(element("h2", differences.registry()));
    if (differences.isEmpty()) {
      page.append(element("p", "They are the same."));
    }
    list("Only in " + first, differences.onlyFirst());
    list("Only in " + second, differences.onlySecond());
    List<List<String>> names = new ArrayList<>();
    differences.renamed().forEach((name, twin) -> names.add(List.of(name, twin)));
    table("Under another name", List.of(first, second), names);
    List<List<String>> arguments = new ArrayList<>();
    differences
        .changed()
        .forEach(
            (name, changes) ->
                changes.forEach(
                    c -> arguments.add(List.of(name, c.argument(), c.first(), c.second()))));
    table("With other arguments", List.of("Name", "Argument", first, second), arguments);
  }

  private void list(String title, List<String> names) {
    if (!names.isEmpty()) {
      page.append(element("h3", title + " (" + names.size() + ")"));
      page.append(elements("ul", "li", names.stream()));
    }
  }

  private void table(String title, List<String> heads, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      page.append(element("h3", title))
          .append("<table>\n")
          .append(elements("tr", "th", heads.stream()));
      for (List<String> row : rows) {
        page.append(
            elements("tr", "td", row.stream().map(cell -> cell.isEmpty() ? "absent" : cell)));
      }
      page.append("</table>\n");
    }
  }

  private static String elements(String outer, String inner, Stream<String> texts) {
    return texts
        .map(text -> element(inner, text))
        .collect(joining("", "<" + outer + ">", "</" + outer + ">\n"));
  }

  private static String element(String tag, String text) {
    return "<" + tag + ">" + escape(text) + "</" + tag + ">";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
