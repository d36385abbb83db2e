package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.CoverageRow;
import java.util.stream.Stream;

/** Writes what became of each registry name, as tab-separated text. */
public final class CoverageWriter {
  private CoverageWriter() {}

  public static String write(Api api) {
    StringBuilder text = new StringBuilder("registry\tname\tentry\tjava\treason\n");
    for (CoverageRow row : api.coverage()) {
      text.append(
          Stream.of(
                  row.registry(),
                  row.name(),
                  row.entry(),
                  String.join(" ", row.methods()),
                  row.reason())
              .map(cell -> cell.replaceAll("[\\t\\r\\n]+", " "))
              .collect(joining("\t", "", "\n")));
    }
    return text.toString();
  }
}
