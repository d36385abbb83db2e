package dev.typedmx.api.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.typedmx.api.rules.Proof;
import dev.typedmx.api.sweep.Outcome.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What a sweep has seen so far. */
final class Tally {
  private final Map<Route, Map<Kind, Integer>> counts = new EnumMap<>(Route.class);
  private final List<Finding> findings = new ArrayList<>();
  private final Consumer<Finding> listener;
  private final Proof proof = new Proof();
  private int skipped;

  Tally(Consumer<Finding> listener) {
    this.listener = listener;
  }

  void count(Route route, Kind kind) {
    counts.computeIfAbsent(route, r -> new EnumMap<>(Kind.class)).merge(kind, 1, Integer::sum);
  }

  int counted(Route route, Kind kind) {
    return counts.getOrDefault(route, Map.of()).getOrDefault(kind, 0);
  }

  Proof proof() {
    return proof;
  }

  void skip() {
    skipped++;
  }

  void add(Finding finding) {
    findings.add(finding);
    listener.accept(finding);
  }

  List<Finding> findings() {
    return List.copyOf(findings);
  }

  /** A line for each operator with findings, then the totals. */
  String summary() {
    StringBuilder text = new StringBuilder();
    Map<String, List<Finding>> byOperator =
        findings.stream().collect(groupingBy(f -> f.trial().op(), TreeMap::new, toList()));
    byOperator.forEach(
        (op, own) ->
            text.append(
                own.stream()
                    .map(Tally::brief)
                    .distinct()
                    .sorted()
                    .collect(joining("; ", op + ": ", "\n"))));
    counts.forEach(
        (route, kinds) ->
            text.append(
                kinds.entrySet().stream()
                    .map(
                        e ->
                            e.getValue()
                                + " "
                                + e.getKey().name().toLowerCase(Locale.ROOT).replace('_', ' '))
                    .collect(joining(", ", route.text() + ": ", "\n"))));
    proof.faults().forEach(fault -> text.append(fault).append("\n"));
    text.append(proof.isEmpty() ? "" : proof + "\n");
    return text
        + (findings.size()
            + " findings in "
            + byOperator.size()
            + " operators, "
            + skipped
            + " calls skipped");
  }

  private static String brief(Finding finding) {
    return finding.trial().mistake()
        + " ("
        + finding.outcome().signal()
        + (finding.route() == Route.INVOKE ? "" : ", " + finding.route().text())
        + (finding.alone() ? ")" : ", not alone)");
  }
}
