package dev.typedmx.codegen.checker.facts;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Extents;
import dev.typedmx.codegen.checker.facts.Fact.Mark;
import dev.typedmx.codegen.checker.facts.Fact.Setters;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What holds of a value that may be either of two. */
public final class Joins {
  private Joins() {}

  public static Fact join(Fact a, Fact b) {
    if (Objects.equals(a, b) || b == Mark.UNSET) {
      return a;
    } else if (a == Mark.UNSET) {
      return b;
    } else if (a == Mark.NULL || b == Mark.NULL) {
      return orNull(a == Mark.NULL ? b : a);
    } else if (a instanceof ArrayFact x && b instanceof ArrayFact y) {
      return new ArrayFact(
          (Array) Value.join(x.type(), y.type()),
          Objects.equals(x.origin(), y.origin()) ? x.origin() : null,
          x.lifetime().join(y.lifetime()));
    } else if (a instanceof Extents x && b instanceof Extents y) {
      return new Extents((Items) Value.join(x.items(), y.items()));
    } else if (a instanceof Setters x && b instanceof Setters y) {
      return setters(x.calls(), y.calls());
    } else if (areAlike(a, b)) {
      List<Fact> first = a.parts();
      List<Fact> second = b.parts();
      return a.withParts(
          IntStream.range(0, first.size())
              .mapToObj(i -> join(first.get(i), second.get(i)))
              .toList());
    }
    return new Unknown(a.sites().or(b.sites()), a.isMeasured() || b.isMeasured());
  }

  /** A call that needs an array fails for null too. But a {@code try} does not close null. */
  private static Fact orNull(Fact fact) {
    return !fact.arrays().isEmpty()
        ? fact.mapArrays(array -> array.with(array.lifetime().shared()))
        : new Unknown(fact.sites(), fact.isMeasured());
  }

  /** Whether they differ only in their parts. */
  private static boolean areAlike(Fact a, Fact b) {
    return a.getClass() == b.getClass()
        && !a.parts().isEmpty()
        && a.parts().size() == b.parts().size()
        && a.withParts(b.parts()).equals(b);
  }

  private static Setters setters(Map<String, Fact> a, Map<String, Fact> b) {
    Map<String, Fact> joined = new LinkedHashMap<>();
    Stream.concat(a.keySet().stream(), b.keySet().stream())
        .forEach(n -> joined.put(n, join(a.getOrDefault(n, UNKNOWN), b.getOrDefault(n, UNKNOWN))));
    return new Setters(joined);
  }
}
