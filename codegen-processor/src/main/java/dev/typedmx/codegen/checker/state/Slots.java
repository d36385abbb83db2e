package dev.typedmx.codegen.checker.state;

import dev.typedmx.codegen.checker.facts.Fact;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map from small numbers to values. Versions share what they have in common, so a
 * branch costs what it changes, however many variables a method has.
 */
final class Slots {
  private static final int BITS = 4;
  private static final int WIDTH = 1 << BITS;
  private static final int TOP_SHIFT = 4 * BITS;

  static final Slots EMPTY = new Slots(new Object[WIDTH]);

  /** Values in the lowest level, and Slots above it. */
  private final @Nullable Object[] children;

  private Slots(@Nullable Object[] children) {
    this.children = children;
  }

  @Nullable Fact get(int slot) {
    Object at = this;
    for (int shift = TOP_SHIFT; at instanceof Slots level; shift -= BITS) {
      at = level.children[(slot >> shift) % WIDTH];
    }
    return (Fact) at;
  }

  Slots with(int slot, Fact value) {
    return with(slot, value, TOP_SHIFT);
  }

  private Slots with(int slot, Fact value, int shift) {
    int index = (slot >> shift) % WIDTH;
    @Nullable Object[] copy = children.clone();
    Slots below = children[index] instanceof Slots level ? level : EMPTY;
    copy[index] = shift == 0 ? value : below.with(slot, value, shift - BITS);
    return new Slots(copy);
  }

  /** The slots that both have. It is this very object if that changes nothing. */
  Slots join(Slots other, BinaryOperator<Fact> joiner) {
    if (this == other) {
      return this;
    }
    @Nullable Object[] joined = new Object[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
      if (children[i] instanceof Slots mine && other.children[i] instanceof Slots theirs) {
        joined[i] = mine.join(theirs, joiner);
      } else if (children[i] instanceof Fact mine && other.children[i] instanceof Fact theirs) {
        joined[i] = Objects.equals(mine, theirs) ? mine : joiner.apply(mine, theirs);
      }
    }
    return Arrays.equals(joined, children) ? this : new Slots(joined);
  }
}
