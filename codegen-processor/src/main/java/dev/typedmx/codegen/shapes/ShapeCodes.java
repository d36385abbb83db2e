package dev.typedmx.codegen.shapes;

import java.util.ArrayList;
import java.util.List;

/** Follows a list of extents in which some numbers are codes for the extents of another shape. */
public final class ShapeCodes {
  /** What a code can mean, in the order in which a rule lists its codes. */
  private enum Meaning {
    COPY_ONE,
    COPY_REST,
    MERGE_TWO,
    SPLIT_ONE,
    SKIP_A_ONE
  }

  private ShapeCodes() {}

  /** The extents, with any -1 still open, and {@link Real#MISSING} where a code does not fit. */
  public static Items decode(Items from, Items target, Items codes) {
    List<Value> extents = new ArrayList<>();
    List<Value> entries = target.entries();
    int axis = 0;
    for (int i = 0; i < entries.size(); i++) {
      Value entry = entries.get(i);
      if (!(entry instanceof Size)) {
        // It may be any code.
        return Items.ANY;
      }
      int code = codes.entries().indexOf(entry);
      Value next = Lists.entry(from, axis++);
      if (code < 0 || code >= Meaning.values().length) {
        extents.add(entry);
        continue;
      }
      switch (Meaning.values()[code]) {
        case COPY_ONE -> extents.add(next);
        case COPY_REST -> {
          extents.addAll(Lists.slice(from, axis - 1, Long.MAX_VALUE).entries());
          axis = Integer.MAX_VALUE / 2;
        }
        case MERGE_TWO -> extents.add(Numbers.multiply(next, Lists.entry(from, axis++)));
        case SPLIT_ONE -> {
          Value first = Lists.entry(target, ++i);
          Value second = Lists.entry(target, ++i);
          if (!(first instanceof Size && second instanceof Size)) {
            return Items.ANY;
          }
          first = first.equals(Size.of(-1)) ? Numbers.floorDivide(next, second) : first;
          second = second.equals(Size.of(-1)) ? Numbers.floorDivide(next, first) : second;
          boolean wrong = Numbers.equal(Numbers.multiply(first, second), next).isFalse();
          extents.addAll(List.of(wrong ? Real.MISSING : first, second));
        }
        case SKIP_A_ONE -> {
          if (Numbers.equal(next, Size.of(1)).isFalse()) {
            extents.add(Real.MISSING);
          }
        }
      }
    }
    return new Items(extents);
  }
}
