package dev.typedmx.ffi;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.Bridge;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the packed function of an operator to that operator's guard. Its arguments have no names,
 * so only the rules on arrays can be checked, and a function that has others is refused.
 */
final class OperatorGuards {
  // They run though their rules on parameters go unchecked.
  private static final Set<String> ADMITTED =
      Set.of("ones", "zeros", "sum", "take", "split", "stack", "concatenate", "tensordot");

  private OperatorGuards() {}

  static void check(Scope scope, String function, @Nullable Object[] arguments) {
    if (Bridge.get().owner(scope).isTrusting()) {
      return;
    }
    for (Object argument : arguments) {
      Convention.require(
          !(argument instanceof NDArray a) || a.shape().size() > 0,
          function,
          "arrays that are not empty; its typed method takes those");
    }
    List<NDArray> inputs =
        Arrays.stream(arguments)
            .takeWhile(NDArray.class::isInstance)
            .map(NDArray.class::cast)
            .toList();
    String operator = function.replace('.', '_');
    // With a number for an operand, the function runs another operator.
    boolean checked =
        Bridge.get().operator(scope, operator).checkInputs(scope, inputs)
            && (inputs.size() > 1
                || Bridge.get().operator(scope, operator + "_scalar").checkInputs(scope, inputs));
    if (!checked && !ADMITTED.contains(function.substring(function.indexOf('.') + 1))) {
      throw new UnsupportedOperationException(
          "%s can end the process, and its arguments cannot be checked. Call the typed method of %s, or invoke that by name, or use a trusting scope."
              .formatted(function, operator));
    }
  }
}
