package dev.typedmx.internal.api.files;

import static java.util.Comparator.comparingInt;

import dev.typedmx.internal.value.EditDistance;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The names of classes, each of which stands for its position. */
public final class ClassNames {
  // Comparing two names takes the product of their lengths.
  private static final int COMPARED = 100;

  private final List<String> all;
  private final Map<String, Integer> positions = new HashMap<>();

  /** Refuses a name that is repeated. */
  public ClassNames(List<String> names) {
    this.all = List.copyOf(names);
    for (String name : all) {
      if (positions.put(name, positions.size()) != null) {
        throw new IllegalArgumentException("classes has " + InputFile.quote(name) + " twice");
      }
    }
  }

  List<String> all() {
    return all;
  }

  /** The position, or -1. */
  int indexOf(String name) {
    return positions.getOrDefault(name, -1);
  }

  /** A sentence about a name that is none of these. */
  String unknown(String name) {
    return InputFile.quote(name) + " is not one of the classes" + suggestion(name, all);
  }

  /** A further sentence that gives the nearest of the known names, if there is any. */
  static String suggestion(String name, Collection<String> known) {
    return known.stream()
        .filter(other -> !other.isEmpty())
        .min(comparingInt(other -> distance(name, other)))
        .map(nearest -> ". The nearest is " + InputFile.quote(nearest))
        .orElse("");
  }

  static int distance(String a, String b) {
    return EditDistance.between(start(a), start(b));
  }

  private static String start(String name) {
    return name.substring(0, Math.min(name.length(), COMPARED)).toLowerCase(Locale.ROOT);
  }
}
