package dev.typedmx.spi;

import static java.util.stream.Collectors.joining;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.load.Extension;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One call of a legacy function that follows the convention of MXNet's Torch plugin. The parameter
 * {@code format} has a letter for each argument, outputs first, and {@code args} has their values,
 * joined by commas.
 */
public final class TorchCall {
  /** A letter of {@code format}, and its part of {@code args}. */
  record Argument(String letter, String text) {
    static final Argument ARRAY = new Argument("n", "");
  }

  static {
    Extension.loadLuaJit();
  }

  private final LegacyCall call;
  private final List<Argument> arguments = new ArrayList<>();
  private final TorchOptions options;
  private int inputCount;

  private TorchCall(LegacyCall call) {
    this.call = call;
    this.options = new TorchOptions(call, arguments);
  }

  /**
   * {@return a call with no arguments yet}
   *
   * @param scope owns the results, and gives the device if the function has no inputs
   * @param function the native name, with its prefix
   * @throws IllegalStateException if the scope is closed, recording or tracing
   * @throws MXNetException if there is no such function
   */
  public static TorchCall of(Scope scope, String function) {
    LegacyCall call = LegacyCall.of(scope, function);
    if (call.function().inputCount() == 0) {
      call.putText("ctx", scope.device().toString());
    }
    return new TorchCall(call);
  }

  /**
   * Appends an array to the arguments.
   *
   * @param name its name, for messages
   * @param array the array
   */
  public void input(String name, NDArray array) {
    call.input(inputCount++, name, array);
    arguments.add(Argument.ARRAY);
  }

  /** {@return what takes the other arguments} */
  public TorchOptions options() {
    return options;
  }

  /**
   * Runs a function that has one output.
   *
   * @return the output
   * @throws IllegalArgumentException if the count of arrays is wrong
   * @throws MXNetException if the function refuses the call, or an input has failed
   */
  public NDArray one() {
    return encoded().one();
  }

  /**
   * Runs the function.
   *
   * @return its outputs, as an unmodifiable list
   * @throws IllegalArgumentException if the count of arrays is wrong
   * @throws MXNetException if the function refuses the call, or an input has failed
   */
  public List<NDArray> all() {
    return encoded().all();
  }

  private LegacyCall encoded() {
    List<Argument> all =
        new ArrayList<>(Collections.nCopies(call.function().outputCount(), Argument.ARRAY));
    all.addAll(arguments);
    call.putText("format", all.stream().map(Argument::letter).collect(joining()));
    call.putText("args", all.stream().map(Argument::text).collect(joining(",")));
    return call;
  }
}
