package dev.typedmx;

import java.util.Locale;

/** The type of an array's elements. */
public enum DType {
  /** IEEE 754 single precision, Java's {@code float}. */
  FLOAT32(4),
  /** IEEE 754 double precision, Java's {@code double}. */
  FLOAT64(8),
  /** IEEE 754 half precision. */
  FLOAT16(2),
  /** Integers from 0 to 255. */
  UINT8(1),
  /** Java's {@code int}. */
  INT32(4),
  /** Java's {@code byte}. */
  INT8(1),
  /** Java's {@code long}. */
  INT64(8),
  /** Java's {@code boolean}, stored as one byte. */
  BOOL(1),
  /** Java's {@code short}. */
  INT16(2),
  /** Integers from 0 to 65,535, Java's {@code char}. */
  UINT16(2),
  /** Integers from 0 to 2<sup>32</sup> - 1. */
  UINT32(4),
  /** Integers from 0 to 2<sup>64</sup> - 1. */
  UINT64(8),
  /** The upper 16 bits of a {@code float}: its range, with 8 bits of precision. */
  BFLOAT16(2);

  private final int byteSize;
  private final String numpyName;

  DType(int byteSize) {
    this.byteSize = byteSize;
    this.numpyName = name().toLowerCase(Locale.ROOT);
  }

  /** {@return the size of one element in bytes} */
  public int byteSize() {
    return byteSize;
  }

  /** {@return whether this is one of the four floating-point types} */
  public boolean isFloatingPoint() {
    return this == FLOAT32 || this == FLOAT64 || this == FLOAT16 || this == BFLOAT16;
  }

  /** {@return the name that NumPy and MXNet use, such as {@code float32}} */
  public String numpyName() {
    return numpyName;
  }
}
