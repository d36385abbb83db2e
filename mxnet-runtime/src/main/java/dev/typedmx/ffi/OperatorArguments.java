package dev.typedmx.ffi;

import static dev.typedmx.ffi.Convention.require;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the functions that run operators use an array or a tuple without testing it for null. */
final class OperatorArguments {
  // Unless it is listed, a function needs its first argument.
  private static final Map<Integer, Set<String>> LEADING =
      Map.of(
          2,
          names(
              """
              add subtract multiply true_divide floor_divide mod fmod power lcm gcd fmax fmin
              equal not_equal greater less greater_equal less_equal logical_and logical_or
              logical_xor bitwise_or bitwise_xor bitwise_and bitwise_left_shift bitwise_right_shift
              logaddexp copysign arctan2 hypot ldexp polyval share_memory dot kron cross matmul
              solve tensorsolve lstsq fill_diagonal repeats pad split array_split dsplit hsplit
              vsplit broadcast_to tile reshape take percentile unravel_index multinomial normal
              uniform gumbel logistic laplace gamma pooling broadcast_like pick embedding batch_dot
              masked_softmax masked_log_softmax insert_scalar insert_slice"""),
          3,
          names("where interp tensordot moveaxis layer_norm group_norm insert_tensor randint"),
          5,
          names("batch_norm"));

  // These take any number of arrays, and then at most so many arguments that can be null.
  private static final Map<Integer, Set<String>> TRAILING =
      Map.of(
          0, names("dstack hstack vstack column_stack atleast_1d atleast_2d atleast_3d"),
          2, names("concatenate stack fully_connected"),
          3, names("einsum"),
          4, names("softmax log_softmax leaky_relu"),
          10, names("convolution"),
          11, names("rnn"),
          12, names("deconvolution"));

  private OperatorArguments() {}

  static void check(String name, @Nullable Object[] arguments) {
    String bare = name.substring(name.indexOf('.') + 1);
    int needed =
        Math.max(
            count(LEADING, bare, 1), arguments.length - count(TRAILING, bare, arguments.length));
    for (int i = 0; i < needed; i++) {
      require(
          i < arguments.length && arguments[i] != null,
          name,
          "a value other than null as argument " + i);
    }
    for (int i = 0; i < arguments.length; i++) {
      require(!holdsNull(arguments[i], 2), name, "a list without nulls as argument " + i);
    }
  }

  /** A tuple of pairs is the deepest that any of them reads. */
  private static boolean holdsNull(@Nullable Object value, int levels) {
    return levels > 0
        && value instanceof List<?> list
        && list.stream().anyMatch(item -> item == null || holdsNull(item, levels - 1));
  }

  private static int count(Map<Integer, Set<String>> table, String name, int otherwise) {
    return table.entrySet().stream()
        .filter(row -> row.getValue().contains(name))
        .mapToInt(Map.Entry::getKey)
        .findAny()
        .orElse(otherwise);
  }

  private static Set<String> names(String words) {
    return Set.of(words.split("\\s+", -1));
  }
}
