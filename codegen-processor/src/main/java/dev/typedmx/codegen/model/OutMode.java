package dev.typedmx.codegen.model;

/** Whether an operator can write straight into the arrays that a caller names for its results. */
public enum OutMode {
  /** Unless one of them is also an input, which it might overwrite before reading. */
  USUAL,
  /** Always. */
  IN_PLACE,
  /** Never, since its results' sizes depend on the data and the library does not check them. */
  APART
}
