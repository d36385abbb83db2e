package dev.typedmx.ffi;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.edge.Scopes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the packed function of an operator to that operator's guard. A function whose guard asks
 * for a parameter that {@link OperatorCall} does not know is refused.
 */
final class OperatorGuards {
  private OperatorGuards() {}

  static void check(Scope scope, String function, @Nullable Object[] arguments) {
    if (Scopes.isTrusting(scope)) {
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
    OperatorCall call = OperatorCall.of(function, arguments);
    String operator = call.operator();
    // With a number for an operand, the function runs another operator.
    boolean checked =
        Door.get().operator(scope, operator).checkInputs(scope, inputs, call.parameters())
            && (inputs.size() > 1
                || Door.get()
                    .operator(scope, operator + "_scalar")
                    .checkInputs(scope, inputs, call.parameters()));
    if (!checked) {
      throw new UnsupportedOperationException(
          "%s can end the process, and its arguments cannot be checked. Call the typed method of %s, or invoke that by name, or use a trusting scope."
              .formatted(function, operator));
    }
  }
}
