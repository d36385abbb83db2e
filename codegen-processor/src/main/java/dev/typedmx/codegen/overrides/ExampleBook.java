package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The examples of all override files, and what they printed when they were last run. */
public final class ExampleBook {
  private final List<ExampleEntry> entries = new ArrayList<>();
  private final Map<String, List<String>> printed = new HashMap<>();

  void read(Json file) {
    file.objects("examples").forEach(entry -> entries.add(ExampleEntry.read(entry)));
    file.optional("printed")
        .map(Json::fields)
        .orElse(Map.of())
        .forEach((method, texts) -> printed.put(method, texts.strings()));
  }

  /** Takes the entries so far as written for another version. */
  void adapt() {
    entries.replaceAll(ExampleEntry::adapted);
  }

  public List<ExampleEntry> entries() {
    return List.copyOf(entries);
  }

  /**
   * The output of each printing statement. A record for no method is no error here, or the build
   * would stop before the test that rewrites the records could run.
   */
  public List<String> printedBy(String methodId) {
    return printed.getOrDefault(methodId, List.of());
  }
}
