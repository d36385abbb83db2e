package dev.typedmx.codegen.model;

import java.util.List;

/**
 * An operator as the runtime knows it, for typed calls and for calls by name.
 *
 * @param names its own name, then its aliases
 * @param groupSize if its inputs come in groups, their size; else 0
 * @param written the positions, in the whole row or in each group, of the inputs it overwrites
 */
public record OperatorConstant(
    String constant, List<String> names, int groupSize, List<Integer> written, OutMode outMode) {

  /** Whether its name is all that the runtime needs to know. */
  public boolean isPlain() {
    return written.isEmpty() && outMode == OutMode.USUAL;
  }
}
