package dev.typedmx.codegen.shapes;

/** The values that are not known, or not there. */
public enum Open implements Value {
  /** Some value. It fits everything. */
  UNKNOWN("?"),
  /** A parameter that is {@code None}, or an input that is left out. */
  NONE("None"),
  /** Some value, or none. */
  PERHAPS("?"),
  /** In a list, any number of entries. */
  GAP("...");

  private final String text;

  Open(String text) {
    this.text = text;
  }

  @Override
  public String toString() {
    return text;
  }
}
