package dev.typedmx.codegen.model;

import java.util.Map;

/**
 * A value that the caller gives, by position or through an option.
 *
 * @param key its native name
 * @param name its Java name
 * @param slot for an input, its place among the inputs; lists that share a slot are interleaved
 * @param negated whether the library takes the opposite of this boolean
 * @param clearable whether it has a default that None can replace
 * @param written whether the operator overwrites this input
 * @param sets the parameters that are sent with it
 */
public record Argument(
    String key,
    String name,
    ValueType type,
    int slot,
    boolean negated,
    boolean clearable,
    boolean written,
    Map<String, String> sets) {

  /** The slot of what is no input. */
  public static final int NO_SLOT = -1;

  public boolean isInput() {
    return slot != NO_SLOT;
  }

  /** This argument with another type. */
  public Argument as(ValueType other) {
    return new Argument(key, name, other, slot, negated, clearable, written, sets);
  }
}
