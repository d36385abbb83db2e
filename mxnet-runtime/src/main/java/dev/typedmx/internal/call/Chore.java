package dev.typedmx.internal.call;

import dev.typedmx.internal.value.OperatorFacts;

/** What the runtime itself needs an operator for. {@link OperatorFacts} says which does each. */
public enum Chore {
  COPY,
  COPY_INTO,
  PLAIN_COPY,
  ADD,
  ZERO;

  private final String operatorName = OperatorFacts.get("chore." + name());

  public String operatorName() {
    return operatorName;
  }

  public NativeOperator operator() {
    return NativeOperator.find(operatorName());
  }
}
