package dev.typedmx.codegen.symbol;

import dev.typedmx.DType;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Value;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Role;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a file notes of a variable's type, as far as loading or a prediction enforces it. */
final class VariableNotes {
  private static final Pattern EXTENT = Pattern.compile("-?\\d{1,18}|None");
  private static final Pattern TUPLE = Pattern.compile("[\\s,()\\[\\]L]*");

  private VariableNotes() {}

  /** Its dtype is that of the saved array, whatever the note says. */
  static Array ofWeight(Node variable) {
    List<Value> extents = extents(variable);
    return extents.isEmpty() ? Array.ANY : new Array(Open.UNKNOWN, new Items(extents));
  }

  /** Only a trace fixes more of an input than its number of axes. */
  static Array ofInput(Node variable) {
    List<Value> extents = extents(variable);
    if (variable.attributes().containsKey(Role.TRACED)) {
      return new Array(dtype(variable), new Items(extents));
    }
    List<Value> axes = extents.stream().<Value>map(extent -> Open.UNKNOWN).toList();
    return axes.isEmpty() ? Array.ANY : new Array(Open.UNKNOWN, new Items(axes));
  }

  /** Whether a declared type has arrays that the noted one lacks, by what both say. */
  static boolean contradicts(Array declared, Array noted) {
    if (declared.dtype() != Open.UNKNOWN
        && noted.dtype() != Open.UNKNOWN
        && !declared.dtype().equals(noted.dtype())) {
      return true;
    }
    List<Value> ours = declared.shape().entries();
    List<Value> theirs = noted.shape().entries();
    int gap = declared.shape().gap();
    if (!noted.shape().hasKnownLength()) {
      return false;
    } else if (gap < 0 ? ours.size() != theirs.size() : ours.size() - 1 > theirs.size()) {
      return true;
    }
    int skipped = theirs.size() - ours.size();
    return IntStream.range(0, ours.size())
        .filter(i -> i != gap)
        .anyMatch(i -> Numbers.equal(ours.get(i), theirs.get(i < gap ? i : i + skipped)).isFalse());
  }

  private static List<Value> extents(Node variable) {
    String text = variable.attributes().getOrDefault("__shape__", "");
    if (text.strip().equals("None")
        || !TUPLE.matcher(EXTENT.matcher(text).replaceAll("")).matches()) {
      return List.of();
    }
    return EXTENT
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .map(extent -> extent.equals("None") ? 0 : Long.parseLong(extent))
        .<Value>map(extent -> extent > 0 ? Value.of((long) extent) : Open.UNKNOWN)
        .toList();
  }

  private static Value dtype(Node variable) {
    for (DType dtype : DType.values()) {
      if (String.valueOf(List.of(DType.values()).indexOf(dtype))
          .equals(variable.attributes().get("__dtype__"))) {
        return Value.constant(dtype.name());
      }
    }
    return Open.UNKNOWN;
  }
}
