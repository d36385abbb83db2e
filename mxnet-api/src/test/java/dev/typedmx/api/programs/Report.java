package dev.typedmx.api.programs;

import dev.typedmx.api.programs.route.Counts;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Gathers the findings and counts of a run, and prints the first finding of each signature. */
final class Report {
  private final PrintStream out;
  private final Counts counts = new Counts();
  private final Map<String, List<Long>> indices = new TreeMap<>();
  private final List<Finding> printed = new ArrayList<>();

  Report(PrintStream out) {
    this.out = out;
  }

  synchronized void count(Counts more) {
    counts.addAll(more);
  }

  synchronized Counts counts() {
    return counts;
  }

  /** The first finding of each signature. */
  synchronized List<Finding> findings() {
    return List.copyOf(printed);
  }

  synchronized boolean isClean() {
    return indices.isEmpty();
  }

  /**
   * Files a finding under a printed one, if that has the same fault and only methods of its own.
   */
  synchronized boolean fileUnderKnown(Finding finding, boolean exactly) {
    for (Finding known : printed) {
      boolean frequent = indices.get(known.signature()).size() >= 3;
      if (known.fault().label().equals(finding.fault().label())
          && (exactly
              ? known.methods().equals(finding.methods())
              : frequent && finding.methods().containsAll(known.methods()))) {
        indices.get(known.signature()).add(finding.index());
        return true;
      }
    }
    return false;
  }

  synchronized void fileUnshrunk(Finding finding) {
    indices
        .computeIfAbsent(finding.fault().label() + ", not shrunk", key -> new ArrayList<>())
        .add(finding.index());
  }

  synchronized void print(Finding finding) {
    if (!fileUnderKnown(finding, true)) {
      printed.add(finding);
      indices.put(finding.signature(), new ArrayList<>(List.of(finding.index())));
      out.printf(
          "// Program %s, %s%s%n// %s%n%s%n",
          finding.index(),
          finding.signature(),
          finding.repeats() ? "" : " (not seen again)",
          finding.fault().detail(),
          finding.java());
    }
  }

  synchronized void summarize(int refusals) {
    counts.section(Counts.TOTALS).forEach(this::line);
    line("distinct methods", (long) counts.section(Counts.METHODS).size());
    section(Counts.COMPARED, Integer.MAX_VALUE);
    section(Counts.MOOT, Integer.MAX_VALUE);
    section(Counts.REFUSED, refusals);
    out.println("findings: " + indices.values().stream().mapToInt(List::size).sum());
    indices.forEach(
        (signature, list) ->
            line(signature + " " + list.subList(0, Math.min(4, list.size())), (long) list.size()));
  }

  private void section(String name, int most) {
    Map<String, Long> section = counts.section(name);
    out.println(name + ": " + counts.total(name));
    section.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(most)
        .forEach(entry -> line(entry.getKey(), entry.getValue()));
  }

  private void line(String name, Long count) {
    out.printf(Locale.ROOT, "%9d  %s%n", count, name);
  }
}
