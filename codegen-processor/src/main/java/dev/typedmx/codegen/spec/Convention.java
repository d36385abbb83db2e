package dev.typedmx.codegen.spec;

/** How the arguments of a registry's member reach the library. */
public enum Convention {
  /** As arrays and named texts. Builders pass their texts so too. */
  OPERATOR,
  /** As arrays, floats by position, and named bytes. */
  LEGACY,
  /**
   * As arrays, and one list of typed values. It is a legacy function with {@link #TORCH_PREFIX}.
   */
  TORCH;

  public static final String TORCH_PREFIX = "_th_";
}
