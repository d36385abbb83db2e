package dev.typedmx.internal.api.graph;

import dev.typedmx.internal.symbol.Node;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the integers in an attribute, as any release spells them. */
public final class Tuples {
  private Tuples() {}

  /**
   * The numbers of {@code (3L, None)}, {@code [3,-1]} or {@code 3}, with -1 for None in brackets.
   * There are none if the text is absent, or is anything else.
   */
  public static List<Long> parse(@Nullable String text) {
    if (text == null || text.strip().equals("None")) {
      return List.of();
    }
    List<String> parts =
        Arrays.stream(text.replace("None", "-1").split("[\\s,()\\[\\]L]+", -1))
            .filter(part -> !part.isEmpty())
            .toList();
    return parts.stream().allMatch(part -> part.matches("[+-]?\\d{1,18}"))
        ? parts.stream().map(Long::valueOf).toList()
        : List.of();
  }

  /** The one number of an attribute, or -1. */
  public static long single(Node node, String key) {
    List<Long> numbers = parse(node.attributes().get(key));
    return numbers.size() == 1 ? numbers.get(0) : -1;
  }
}
