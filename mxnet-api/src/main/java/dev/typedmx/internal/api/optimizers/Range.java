package dev.typedmx.internal.api.optimizers;

/** The values that an optimizer's setting can have. */
public enum Range {
  NOT_NEGATIVE("finite and at least 0"),
  POSITIVE("finite and more than 0"),
  FRACTION("from 0 to less than 1");

  private final String rule;

  Range(String rule) {
    this.rule = rule;
  }

  public double check(String name, double value) {
    // The operators hold their settings as floats.
    float held = (float) value;
    if (!((this == POSITIVE ? held > 0 : value >= 0)
        && held < (this == FRACTION ? 1 : Float.POSITIVE_INFINITY))) {
      throw new IllegalArgumentException(name + " must be " + rule + ", but is " + value);
    }
    return value;
  }
}
