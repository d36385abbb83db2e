package dev.typedmx.codegen.spec;

/** How a method's arguments reach the library. */
public enum Convention {
  /** As arrays and named texts. Builders pass their texts so too. */
  OPERATOR,
  /** As arrays, floats by position, and named bytes. */
  LEGACY,
  /**
   * As arrays, and one list of typed values. It is a legacy function with {@link #TORCH_PREFIX}.
   */
  TORCH,
  /** Not at all: a hand-written static method receives them as Java values. */
  COMPOSITE;

  public static final String TORCH_PREFIX = "_th_";
}
