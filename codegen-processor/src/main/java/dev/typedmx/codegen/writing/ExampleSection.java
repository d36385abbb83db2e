package dev.typedmx.codegen.writing;

import dev.typedmx.codegen.model.Example;
import dev.typedmx.codegen.rst.RstDocument;
import java.util.Iterator;
import java.util.Optional;
import java.util.StringJoiner;

/** The section of a method's comment that shows a program, with its output in comments. */
final class ExampleSection {
  private ExampleSection() {}

  static String of(Example example) {
    StringJoiner code = new StringJoiner("\n");
    Iterator<String> printed = example.printed().iterator();
    for (Example.Statement statement : example.statements()) {
      code.add(statement.code());
      if (statement.prints() && printed.hasNext()) {
        printed.next().lines().forEach(line -> code.add(("// " + line).strip()));
      }
    }
    return "<h4>Example</h4>\n<div class=\"prose\">"
        + RstDocument.parse(example.caption()).toFragment(name -> Optional.empty())
        + "</div>\n<pre class=\"example\">"
        + verbatim(code.toString())
        + "</pre>\n\n";
  }

  /** Whoever reads the source should see Java too, and not entities. */
  private static String verbatim(String code) {
    String escaped = RstDocument.escape(code);
    boolean harmless = escaped.replace("&lt;", "<").replace("&gt;", ">").equals(code);
    return harmless ? "{@code\n" + code + "\n}" : "<code>" + escaped + "</code>";
  }
}
