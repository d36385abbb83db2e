package dev.typedmx.codegen.checker.facts;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An immutable set of small numbers. */
public record Bits(BigInteger mask) {
  public static final Bits NONE = new Bits(BigInteger.ZERO);

  public Bits with(int number) {
    return new Bits(mask.setBit(number));
  }

  public boolean has(int number) {
    return mask.testBit(number);
  }

  public boolean isEmpty() {
    return mask.signum() == 0;
  }

  public Bits or(Bits other) {
    return other.isEmpty() || equals(other) ? this : new Bits(mask.or(other.mask));
  }

  public Bits and(Bits other) {
    return isEmpty() || equals(other) ? this : new Bits(mask.and(other.mask));
  }

  // Written out, since linking a record's own would slow each cold javac.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bits that && mask.equals(that.mask);
  }

  @Override
  public int hashCode() {
    return mask.hashCode();
  }
}
