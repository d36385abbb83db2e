package dev.typedmx.spi;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call that was filled in but not run, for hand-written code to answer with other calls. */
public final class Request {
  private final Scope scope;
  private final Operator operator;
  private final List<NDArray> inputs;
  private final Object[] entries;
  private final List<NDArray> out;

  Request(
      Scope scope, Operator operator, List<NDArray> inputs, Object[] entries, List<NDArray> out) {
    this.scope = scope;
    this.operator = operator;
    this.inputs = inputs;
    this.entries = entries;
    this.out = out;
  }

  /** {@return the scope that is to own the results} */
  public Scope scope() {
    return scope;
  }

  /** {@return the operator that the call was for} */
  public Operator operator() {
    return operator;
  }

  /** {@return the inputs, in the order of their slots} */
  public List<NDArray> inputs() {
    return inputs;
  }

  /** {@return the arrays that are to receive the results, or an empty list} */
  public List<NDArray> out() {
    return out;
  }

  /**
   * {@return a parameter's text, or null if it is not set} A real number is as Java prints it.
   *
   * @param key the parameter's native name
   */
  public @Nullable String parameter(String key) {
    for (int i = 0; i < entries.length; i += 2) {
      if (key.equals(entries[i])) {
        return entries[i + 1].toString();
      }
    }
    return null;
  }

  /**
   * {@return a new call with this operator and these parameters, and no {@code out}}
   *
   * @param owner owns its results
   * @param arrays its inputs
   */
  public Call call(Scope owner, List<NDArray> arrays) {
    Call call = Call.of(owner, operator);
    call.entries = entries.clone();
    call.inputs(0, "an input", arrays);
    return call;
  }
}
