package dev.typedmx.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.api.indexing.Subscript;
import java.util.ArrayList;
import java.util.List;

/** The kinds of {@link Index} that users need not name. */
record OpaqueIndex(Subscript subscript) implements Index {
  static List<Subscript> subscripts(Index[] indices) {
    List<Subscript> subscripts = new ArrayList<>(indices.length);
    for (Index index : indices) {
      subscripts.add(
          requireNonNull(index, "An index is null") instanceof Index.Range range
              ? range.slice
              : ((OpaqueIndex) index).subscript);
    }
    return subscripts;
  }
}
