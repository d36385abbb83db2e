package dev.typedmx.spi;

/**
 * Refuses the calls of an operator that the library would not survive. The processor writes
 * subclasses from the {@code guards} of override files.
 */
public abstract class Guard extends CallWords {
  /** Makes a guard. */
  protected Guard() {}

  /**
   * Checks a call before the library sees it.
   *
   * @param call the call, which has no arrays if only its parameters are to be checked
   * @throws IllegalArgumentException if it breaks a rule
   */
  protected abstract void check(Call call);

  /**
   * {@return whether a rule on values may apply to a node of a graph}
   *
   * @param call the node's parameters
   * @param inputs how many inputs it has
   */
  protected boolean mayReadValues(Call call, int inputs) {
    return false;
  }

  /**
   * {@return the exception for a broken rule}
   *
   * @param call the call
   * @param rule what must hold
   * @param facts names in the rule, each followed by a text or by the result of {@link #values}
   */
  protected static IllegalArgumentException refusal(Call call, String rule, Object... facts) {
    StringBuilder message = new StringBuilder(call.operator + " needs " + rule);
    for (int i = 0; i < facts.length; i += 2) {
      message.append(i == 0 ? ", but " : i + 2 == facts.length ? " and " : ", ").append(facts[i]);
      if (facts[i + 1] instanceof double[] range) {
        message.append(range.length == 0 ? " holds nothing" : " holds " + shown(range[0]));
        message.append(range.length > 0 && range[0] < range[1] ? " to " + shown(range[1]) : "");
      } else {
        message.append(" is ").append(facts[i + 1]);
      }
    }
    return new IllegalArgumentException(message.toString());
  }

  private static String shown(double value) {
    return value == (double) (long) value ? Long.toString((long) value) : Double.toString(value);
  }
}
