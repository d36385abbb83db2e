package dev.typedmx.internal.api;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the names that a misspelled or partial one may have meant. */
public final class NearNames {
  private static final int SHOWN = 6;
  private static final int SHORTEST_PART = 3;

  private record Candidate(String name, int cost) {}

  private NearNames() {}

  /** What {@code box_nms} and {@code boxNms} have in common. */
  public static String letters(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /**
   * Misspellings first, then names that contain it. Of spellings of one name, the first is kept.
   */
  public static List<String> of(String name, List<String> known) {
    String wanted = letters(name);
    Map<String, String> spellings = new LinkedHashMap<>();
    known.stream()
        .filter(other -> other.contains(".") == name.contains("."))
        .sorted(Comparator.comparing(other -> other.startsWith("_") != name.startsWith("_")))
        .forEach(other -> spellings.putIfAbsent(letters(other), other));
    int limit = Math.min(2, wanted.length() / 3);
    return spellings.entrySet().stream()
        .map(other -> new Candidate(other.getValue(), cost(wanted, other.getKey(), limit)))
        .filter(candidate -> candidate.cost() < Integer.MAX_VALUE)
        .sorted(Comparator.comparingInt(Candidate::cost).thenComparing(Candidate::name))
        .limit(SHOWN)
        .map(Candidate::name)
        .toList();
  }

  /**
   * Those, or else the names that need the fewest edits, if those are at most half their letters.
   */
  public static List<String> nearest(String name, List<String> known) {
    List<String> near = of(name, known);
    if (!near.isEmpty()) {
      return near;
    }
    String wanted = letters(name);
    List<Candidate> close =
        known.stream()
            .distinct()
            .filter(other -> 2 * letters(other).length() > wanted.length())
            .map(other -> new Candidate(other, edits(wanted, letters(other))))
            .filter(other -> 2 * other.cost() <= Math.max(wanted.length(), other.name().length()))
            .toList();
    int least = close.stream().mapToInt(Candidate::cost).min().orElse(0);
    return close.stream().filter(c -> c.cost() == least).limit(SHOWN).map(Candidate::name).toList();
  }

  private static int cost(String wanted, String other, int limit) {
    int extra = other.length() - wanted.length();
    int edits = Math.abs(extra) <= limit ? edits(wanted, other) : Integer.MAX_VALUE;
    if (edits <= limit) {
      return edits;
    }
    return wanted.length() >= SHORTEST_PART && other.contains(wanted)
        ? limit + extra
        : Integer.MAX_VALUE;
  }

  /** The letters to add, drop, replace or swap with a neighbour. */
  private static int edits(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i + j;
          continue;
        }
        int replace = d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        d[i][j] = Math.min(replace, Math.min(d[i - 1][j], d[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length()][b.length()];
  }
}
