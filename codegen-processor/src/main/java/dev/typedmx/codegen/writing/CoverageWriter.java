package dev.typedmx.codegen.writing;

import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.CoverageRow;

/** Writes what became of each registry name, as tab-separated text. */
public final class CoverageWriter {
  private CoverageWriter() {}

  public static String write(Api api) {
    StringBuilder text = new StringBuilder("registry\tname\tentry\tjava\treason\n");
    for (CoverageRow row : api.coverage()) {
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
