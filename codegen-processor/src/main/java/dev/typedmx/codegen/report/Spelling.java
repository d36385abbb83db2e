package dev.typedmx.codegen.report;

import dev.typedmx.internal.value.EditDistance;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.Function;

/** Suggests what a misspelled name was meant to be. */
public final class Spelling {
  private static final int SHORT_LIST = 20;

  private Spelling() {}

  /** What to do about a name that is none of the {@code known}. */
  public static String advice(String name, Collection<String> known) {
    String lower = name.toLowerCase(Locale.ROOT);
    Function<String, Integer> distance =
        k -> EditDistance.between(lower, k.toLowerCase(Locale.ROOT));
    int limit = 1 + name.length() / 4;
    return known.stream()
        .filter(k -> Math.abs(k.length() - name.length()) <= limit && distance.apply(k) <= limit)
        .min(Comparator.comparing(distance).thenComparing(Comparator.naturalOrder()))
        .map(near -> "write \"" + near + "\", or remove it")
        .orElseGet(
            () ->
                known.isEmpty() || known.size() > SHORT_LIST
                    ? "correct or remove it"
                    : "use one of " + new TreeSet<>(known) + ", or remove it");
  }
}
