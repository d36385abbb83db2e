package dev.typedmx.codegen.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static javax.tools.StandardLocation.CLASS_OUTPUT;
import static javax.tools.StandardLocation.SOURCE_OUTPUT;

import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.writing.Tsv;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.FileObject;

/** Every method of the namespaces, with all of its names. */
public final class MethodIndex {
  private record Section(String path, String className, Collection<IndexRow> rows) {}

  private final Layout layout;
  private final List<Section> sections = new ArrayList<>();

  /** Lists an API's methods. */
  public MethodIndex(Api api) {
    layout = api.layout();
    String prefix = layout.apiPackage() + ".";
    for (Namespace namespace : api.namespaces()) {
      Map<String, IndexRow> rows =
          new TreeMap<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
      // An operator's overloads come first. That with the most arrays has the most general summary.
      namespace.methods().stream()
          .sorted(
              Comparator.comparing((Method m) -> m.nativeNames().isEmpty())
                  .thenComparingLong(m -> -arrays(m)))
          .forEach(method -> rows.merge(method.name(), row(method), IndexRow::and));
      api.buildersOf(namespace).forEach(b -> rows.put(b.method().name(), row(b.method())));
      if (!rows.isEmpty()) {
        sections.add(new Section(namespace.path(), prefix + namespace.type(), rows.values()));
      }
    }
  }

  private static long arrays(Method method) {
    return method.signature().required().stream()
        .filter(a -> a.type() == ValueType.Plain.ARRAY || a.type() == ValueType.Plain.ARRAYS)
        .count();
  }

  private static IndexRow row(Method method) {
    return new IndexRow(
        method.name(),
        method.signature().required().stream().map(Argument::name).toList(),
        method.allNativeNames(),
        requireNonNullElse(method.pythonName(), ""),
        method.documentation().description().summary(),
        method.documentation().deprecation() != null);
  }

  /** Writes the table among the classes, and the page among the sources. */
  public void writeTo(Filer filer, Element origin) throws IOException {
    write(
        filer.createResource(CLASS_OUTPUT, layout.internalPackage(), "index.tsv", origin), table());
    write(
        filer.createResource(
            SOURCE_OUTPUT, layout.rootPackage(), "doc-files/operators.html", origin),
        page());
  }

  private static void write(FileObject file, String text) throws IOException {
    try (OutputStream out = file.openOutputStream()) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Tab-separated lines: the Java method, its parameters, native names, Python name, summary. */
  private String table() {
    StringBuilder out = new StringBuilder();
    for (Section section : sections) {
      for (IndexRow row : section.rows()) {
        out.append(
            Tsv.line(
                Namespace.route(section.path(), row.name()),
                String.join(", ", row.parameters()),
                String.join(" ", row.nativeNames()),
                row.pythonName(),
                summary(row)));
      }
    }
    return out.toString();
  }

  /** A page for a {@code doc-files} folder, where Javadoc resolves its links. */
  private String page() {
    StringBuilder out =
        new StringBuilder(
            """
            <!DOCTYPE html>
            <html lang="en">
            <head><title>Operator index</title></head>
            <body>
            <h1>Operator index</h1>
            <p>Each method with its names in the native library and in Python.
            A method that has no native name is written in Java, over other operators.</p>
            """);
    for (Section section : sections) {
      out.append("<table class=\"operators\">\n<caption>{@link ")
          .append(section.className() + " " + section.path().replace(".", "().") + "()}")
          .append("</caption>\n<thead><tr>");
      for (String title : List.of("Native name", "Python name", "Java method", "Summary")) {
        out.append("<th scope=\"col\">").append(title).append("</th>");
      }
      out.append("</tr></thead>\n<tbody>\n");
      section.rows().forEach(row -> out.append(cells(section, row)));
      out.append("</tbody>\n</table>\n");
    }
    return out.append("</body>\n</html>\n").toString();
  }

  private static String cells(Section section, IndexRow row) {
    return "<tr><td>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>\n"
        .formatted(
            RstDocument.escape(String.join(" ", row.nativeNames())),
            RstDocument.escape(row.pythonName()),
            "{@link %s#%s %s}"
                .formatted(
                    section.className(), row.name(), Namespace.route(section.path(), row.name())),
            RstDocument.escape(summary(row)));
  }

  private static String summary(IndexRow row) {
    String sentence = row.summary().replaceFirst("(?<=[^.!?:,])[:,]?$", ".");
    return row.deprecated() ? "Deprecated. " + sentence : sentence;
  }
}
