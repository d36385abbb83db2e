package dev.typedmx.internal.api.model;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.graph.Tuples;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.symbol.Names;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Role;
import dev.typedmx.internal.value.Layout;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a graph's notes ask of an input. Python ignores the extents that an input declares, so they
 * bind only in a traced graph, where Java code may have relied on them.
 *
 * @param extents -1 for any extent; none if even their number is unknown, unless it is traced
 * @param dtype the {@link #code} of its dtype, or -1
 */
record InputRule(String name, List<Long> extents, long dtype, boolean traced) {
  private static final List<DType> DTYPES = List.of(DType.values());

  /** The library's number for a dtype. */
  static int code(DType dtype) {
    return DTYPES.indexOf(dtype);
  }

  static InputRule of(Node variable) {
    return new InputRule(
        variable.name(),
        Tuples.parse(variable.attributes().get("__shape__")),
        Tuples.single(variable, "__dtype__"),
        variable.attributes().containsKey(Role.TRACED));
  }

  /** Whether an array has these extents, where they are known. */
  static boolean fits(List<Long> extents, long[] actual) {
    return extents.size() == actual.length
        && IntStream.range(0, actual.length)
            .allMatch(i -> extents.get(i) < 0 || extents.get(i) == actual[i]);
  }

  static String show(List<Long> extents) {
    List<String> parts = extents.stream().map(n -> n < 0 ? "any" : n.toString()).toList();
    return "(" + String.join(", ", parts) + (parts.size() == 1 ? ",)" : ")");
  }

  void check(NDArray array) {
    Layout layout = NDArrays.layout(array);
    long[] actual = layout.shape().toArray();
    if (layout.shape().size() == 0) {
      throw refusal(layout, "a model cannot take an empty array");
    }
    if ((traced || !extents.isEmpty()) && extents.size() != actual.length) {
      throw refusal(layout, "the model needs " + extents.size() + " axes: " + show(extents));
    }
    if (traced && !fits(extents, actual)) {
      throw refusal(
          layout,
          "the model needs "
              + show(extents)
              + ", because shapes were read in Java while it was traced. Trace it for this shape.");
    }
    if (traced && dtype >= 0 && dtype < DTYPES.size() && dtype != code(layout.dtype())) {
      throw refusal(layout, "the model was traced for " + DTYPES.get((int) dtype).numpyName());
    }
  }

  private IllegalArgumentException refusal(Layout layout, String reason) {
    return new IllegalArgumentException(
        "The input " + Names.quote(name) + " is " + layout + ", but " + reason);
  }
}
