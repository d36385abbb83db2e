package dev.typedmx.spi;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.internal.value.Codes;
import dev.typedmx.internal.value.Real;
import dev.typedmx.spi.TorchCall.Argument;
import java.util.List;

/**
 * The options of a Torch function. Torch declares few of the values that its functions take, so any
 * function can be given more: {@code torch.clamp(x, o -> o.arg(0).arg(1))}.
 *
 * <p>An instance is good only inside the lambda that receives it.
 */
public final class TorchOptions {
  private static final int AT_END = -1;

  private final LegacyCall call;
  private final List<Argument> arguments;
  private int position = AT_END;

  TorchOptions(LegacyCall call, List<Argument> arguments) {
    this.call = call;
    this.arguments = arguments;
  }

  /**
   * Adds an integer to the arguments.
   *
   * @param value the value
   * @return these options
   * @throws IllegalArgumentException if it does not fit in 32 bits
   */
  public TorchOptions arg(long value) {
    if (value != (int) value) {
      throw new IllegalArgumentException(
          call + " takes integers of 32 bits, which cannot hold " + value);
    }
    return add("i", Long.toString(value));
  }

  /**
   * Adds a real number to the arguments.
   *
   * @param value the value, which is rounded to a float
   * @return these options
   * @throws IllegalArgumentException if it is too large for one, or MXNet cannot parse that float
   */
  public TorchOptions arg(double value) {
    Real real = Real.ofFloat(value);
    if (real == null || Float.isInfinite((float) value) != Double.isInfinite(value)) {
      throw new IllegalArgumentException(
          call + " takes real numbers as floats, and cannot be given " + value);
    }
    return add("f", real.text());
  }

  /**
   * Adds a boolean to the arguments.
   *
   * @param value the value
   * @return these options
   */
  public TorchOptions arg(boolean value) {
    return add("b", value ? "1" : "0");
  }

  /**
   * Adds a string to the arguments.
   *
   * @param value the value
   * @return these options
   * @throws IllegalArgumentException if it holds a comma or NUL
   */
  public TorchOptions arg(String value) {
    if (Params.withoutNul("A string", Params.notNull("A string", value)).contains(",")) {
      throw new IllegalArgumentException(
          "%s cannot be given \"%s\": Torch's arguments are split at each comma, with no escape"
              .formatted(call, value));
    }
    return add("s", value);
  }

  /**
   * Has the values that follow go in front of an argument, and not at the end. Torch's {@code
   * add(x, 2, y)} is {@code torch.addAxpy(x, y, o -> o.at(1).arg(2))}.
   *
   * @param index a position among the arguments so far, from 0; outputs do not count
   * @return these options
   * @throws IllegalArgumentException if it is negative, or beyond their number
   */
  public TorchOptions at(int index) {
    call.checkUnspent();
    if (index < 0 || index > arguments.size()) {
      throw new IllegalArgumentException(
          "This call of %s has the positions 0 to %s, not %s"
              .formatted(call, arguments.size(), index));
    }
    position = index;
    return this;
  }

  /**
   * Sets the dtype of the result of a function that has no inputs. The default is float32.
   *
   * @param dtype the dtype
   * @return these options
   * @throws IllegalArgumentException if the function has inputs, which then decide
   */
  public TorchOptions dtype(DType dtype) {
    if (call.function().inputCount() > 0) {
      throw new IllegalArgumentException(
          call + " gives the dtype of its inputs. Cast them, in place of setting dtype.");
    }
    call.putLong("dtype", Codes.DTYPES.indexOf(Params.notNull("dtype", dtype)));
    return this;
  }

  /**
   * Passes a named parameter on to the function.
   *
   * @param key its name
   * @param value its text
   * @return these options
   * @throws IllegalArgumentException for {@code format} and {@code args}, which hold the arguments
   */
  public TorchOptions param(String key, String value) {
    if ("format".equals(key) || "args".equals(key)) {
      throw new IllegalArgumentException(
          "The parameter " + key + " is made from the arguments. Add those with arg.");
    }
    call.putText(key, value);
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   * @throws IllegalArgumentException if the function has several results
   */
  public TorchOptions out(NDArray out) {
    call.out(out);
    return this;
  }

  /**
   * Writes the results into arrays. The call returns them, and their owners stay.
   *
   * @param out one for each result, of its shape and dtype
   * @return these options
   * @throws IllegalArgumentException if their number is wrong
   */
  public TorchOptions out(List<NDArray> out) {
    call.out(out);
    return this;
  }

  private TorchOptions add(String letter, String text) {
    call.checkUnspent();
    arguments.add(position == AT_END ? arguments.size() : position++, new Argument(letter, text));
    return this;
  }
}
