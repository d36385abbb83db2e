package dev.typedmx.spi;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A call that was filled in but not run, for hand-written code to answer with other calls. */
public final class Request {
  private final Call filled;

  Request(Call filled) {
    this.filled = filled;
  }

  /** {@return the scope that is to own the results} */
  public Scope scope() {
    return filled.scope();
  }

  /** {@return the operator that the call was for} */
  public Operator operator() {
    return filled.operator;
  }

  /** {@return the inputs, in the order of their slots} */
  public List<NDArray> inputs() {
    return filled.inputs();
  }

  /** {@return the first input} Unlike {@link #inputs}, it allocates nothing. */
  public NDArray first() {
    return filled.firstInput();
  }

  /** {@return how many inputs there are} */
  public int inputCount() {
    return filled.countInputs();
  }

  /** {@return the arrays that are to receive the results, or an empty list} */
  public List<NDArray> out() {
    return filled.outputs();
  }

  /**
   * {@return a parameter's text, or null if it is not set} A real number is as Java prints it.
   *
   * @param key the parameter's native name
   */
  public @Nullable String parameter(String key) {
    Object value = filled.get(key);
    return value == null ? null : value.toString();
  }

  /**
   * {@return this request, less a parameter that hand-written code has answered for}
   *
   * @param key the parameter's name
   */
  public Request without(String key) {
    if (filled.get(key) == null) {
      return this;
    }
    Call call = call(scope(), inputs());
    call.entries =
        IntStream.range(0, filled.entries.length)
            .filter(i -> !key.equals(filled.entries[i - i % 2]))
            .mapToObj(i -> filled.entries[i])
            .toArray();
    if (!out().isEmpty()) {
      call.out(out());
    }
    return call.request();
  }

  /** {@return the result of running the call as it is, like {@link Call#one}} */
  public NDArray one() {
    return filled.runForOne();
  }

  /**
   * {@return a new call with this operator and these parameters, and no {@code out}}
   *
   * @param owner owns its results
   * @param arrays its inputs
   */
  public Call call(Scope owner, List<NDArray> arrays) {
    Call call = Call.of(owner, filled.operator);
    call.entries = filled.entries;
    call.remediesTried = filled.remediesTried;
    call.inputs(0, "an input", arrays);
    return call;
  }
}
