package dev.typedmx.codegen.report;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The problems found so far. Finding one does not stop the search for the next. */
public final class Report {
  // A set, because one fault in an operator shows again in each of its aliases.
  private final Set<String> messages = new LinkedHashSet<>();

  /** Records a problem; {@code where} names the file and the entry. */
  public void add(String where, Problem problem, Object... details) {
    messages.add(problem.describe(where, details));
  }

  /** Records that a name stands for none of the {@code known}, and suggests the nearest. */
  public void noMatch(String where, String name, String kind, Collection<String> known) {
    add(where, Problem.NO_MATCH, name, kind, Spelling.advice(name, known));
  }

  public void addAll(Report other) {
    messages.addAll(other.messages);
  }

  public boolean isClean() {
    return messages.isEmpty();
  }

  public List<String> messages() {
    return List.copyOf(messages);
  }
}
