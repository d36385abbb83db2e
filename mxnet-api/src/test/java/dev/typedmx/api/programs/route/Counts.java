package dev.typedmx.api.programs.route;

import java.util.Map;
import java.util.TreeMap;

/** Counts of events, by section and name. */
public record Counts(Map<String, Map<String, Long>> sections) {
  public static final String TOTALS = "totals";
  public static final String METHODS = "methods";
  public static final String COMPARED = "comparisons";
  public static final String MOOT = "moot";
  public static final String REFUSED = "refusals";

  public Counts() {
    this(new TreeMap<>());
  }

  public void add(String section, String name) {
    add(section, name, 1);
  }

  public void add(String section, String name, long count) {
    sections.computeIfAbsent(section, key -> new TreeMap<>()).merge(name, count, Long::sum);
  }

  public void addAll(Counts other) {
    other.sections.forEach(
        (section, names) -> names.forEach((name, count) -> add(section, name, count)));
  }

  /** Counts a refusal under its message's start, without the particulars of the call. */
  public void refusal(String where, Exception refusal) {
    String message =
        String.valueOf(refusal.getMessage())
            .replaceAll("\\s+", " ")
            .replaceFirst("\\(.*\\) failed:", " failed:")
            .replaceAll("[(\\[][-\\d, ]*[)\\]]", "(..)")
            .replaceAll("node \"\\w+\"", "node")
            .replaceAll("(?<![a-zA-Z\\d])-?\\d+", "#");
    add(REFUSED, where + ": " + message.substring(0, Math.min(130, message.length())));
  }

  public Map<String, Long> section(String section) {
    return sections.getOrDefault(section, Map.of());
  }

  public long total(String section) {
    return section(section).values().stream().mapToLong(Long::longValue).sum();
  }

  public long get(String section, String name) {
    return section(section).getOrDefault(name, 0L);
  }
}
