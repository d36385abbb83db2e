package dev.typedmx.internal.value;

/** The two 16-bit floating-point formats, for which Java 17 has no conversions. */
public enum ShortFloat {
  /** IEEE 754 half precision. */
  FLOAT16(10, 15),
  /** The upper half of a float. */
  BFLOAT16(7, 127);

  private final int fractionBits;
  private final int bias;
  private final int infinity;

  ShortFloat(int fractionBits, int bias) {
    this.fractionBits = fractionBits;
    this.bias = bias;
    this.infinity = (2 * bias + 1) << fractionBits;
  }

  /** The nearest number of this format, ties going to the even one. */
  public double round(double value) {
    return decode(encode(value));
  }

  short encode(double value) {
    if (Double.isNaN(value)) {
      return (short) (infinity | (1 << (fractionBits - 1)));
    }
    int sign = Double.doubleToRawLongBits(value) < 0 ? 0x8000 : 0;
    int exponent = Math.max(Math.getExponent(value), 1 - bias);
    if (exponent > bias) {
      return (short) (sign | infinity);
    }
    // The leading bit adds one to the exponent field, and so does a carry out of the fraction.
    int significand = (int) Math.rint(Math.scalb(Math.abs(value), fractionBits - exponent));
    return (short) (sign | (((exponent + bias - 1) << fractionBits) + significand));
  }

  double decode(short bits) {
    int magnitude = bits & 0x7fff;
    double value;
    if (magnitude >= infinity) {
      value = magnitude == infinity ? Double.POSITIVE_INFINITY : Double.NaN;
    } else {
      int field = Math.max(magnitude >> fractionBits, 1);
      int significand = magnitude - ((field - 1) << fractionBits);
      value = Math.scalb((double) significand, field - bias - fractionBits);
    }
    return bits < 0 ? -value : value;
  }
}
