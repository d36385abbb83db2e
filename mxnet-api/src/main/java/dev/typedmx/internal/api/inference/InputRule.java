package dev.typedmx.internal.api.inference;

import dev.typedmx.DType;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Role;
import dev.typedmx.internal.value.Layout;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a graph's notes ask of an input. Python ignores the extents and the dtype that an input
 * declares, so they bind only in a traced graph, where Java code may have relied on them.
 *
 * @param extents -1 for any extent; none if even their number is unknown, unless it is traced
 */
public record InputRule(String name, List<Long> extents, @Nullable DType dtype, boolean traced) {
  private static final List<DType> DTYPES = List.of(DType.values());

  /** The library's number for a dtype. */
  public static int code(DType dtype) {
    return DTYPES.indexOf(dtype);
  }

  static InputRule of(Node variable) {
    long code = Tuples.single(variable, "__dtype__");
    return new InputRule(
        variable.name(),
        Tuples.parse(variable.attributes().get("__shape__")),
        code >= 0 && code < DTYPES.size() ? DTYPES.get((int) code) : null,
        variable.attributes().containsKey(Role.TRACED));
  }

  /** The notes by which a variable declares a layout. */
  static Map<String, String> notes(Layout layout) {
    return Map.of(
        "__shape__",
        layout.shape().toString(),
        "__dtype__",
        Integer.toString(code(layout.dtype())));
  }

  /** Whether an array has these extents, where they are known. */
  public static boolean fits(List<Long> extents, long[] actual) {
    return extents.size() == actual.length
        && IntStream.range(0, actual.length)
            .allMatch(i -> extents.get(i) < 0 || extents.get(i) == actual[i]);
  }

  public static String show(List<Long> extents) {
    List<String> parts = extents.stream().map(n -> n < 0 ? "any" : n.toString()).toList();
    return "(" + String.join(", ", parts) + (parts.size() == 1 ? ",)" : ")");
  }

  boolean fixesRank() {
    return traced || !extents.isEmpty();
  }

  boolean admits(Layout layout) {
    return (!fixesRank() || extents.size() == layout.shape().ndim())
        && !breaksTracedExtents(layout)
        && (!traced || dtype == null || dtype == layout.dtype());
  }

  boolean breaksTracedExtents(Layout layout) {
    return traced
        && extents.size() == layout.shape().ndim()
        && !fits(extents, layout.shape().toArray());
  }
}
