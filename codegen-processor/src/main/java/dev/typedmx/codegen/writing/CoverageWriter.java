package dev.typedmx.codegen.writing;

import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.CoverageRow;
import java.util.stream.Stream;

/**
 * Writes what became of each registry name, and which methods have a shape rule, as tab-separated
 * text.
 */
public final class CoverageWriter {
  private CoverageWriter() {}

  public static String write(Api api) {
    StringBuilder text = new StringBuilder("registry\tname\tentry\tjava\treason\n");
    for (CoverageRow row :
        Stream.concat(api.coverage().stream(), api.shapeRules().coverage().stream()).toList()) {
      text.append(
          Tsv.line(
              row.registry(),
              row.name(),
              row.entry(),
              String.join(" ", row.methods()),
              row.reason()));
    }
    return text.toString();
  }
}
