package dev.typedmx.ffi;

import static dev.typedmx.ffi.Convention.require;

import dev.typedmx.Shape;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the functions that run operators assume of their arrays and tuples, and do not check. */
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
              masked_softmax masked_log_softmax insert_scalar insert_slice maximum minimum pinv"""),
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

  // Any other function's tuples are flat, and of integers.
  private static final Set<String> REAL_TUPLES = names("histogram fill_diagonal multinomial");
  private static final Set<String> NESTED_TUPLES = names("pad tensordot");

  private OperatorArguments() {}

  static void check(String name, @Nullable Object[] arguments) {
    String bare = name.substring(name.indexOf('.') + 1);
    int needed =
        Math.max(
            leading(bare, arguments), arguments.length - count(TRAILING, bare, arguments.length));
    for (int i = 0; i < needed; i++) {
      require(
          i < arguments.length && arguments[i] != null,
          name,
          "a value other than null as argument " + i);
    }
    Class<?> type = REAL_TUPLES.contains(bare) ? Double.class : Long.class;
    for (int i = 0; i < arguments.length; i++) {
      Object value = arguments[i];
      if (value instanceof List || value instanceof Shape) {
        boolean nested =
            NESTED_TUPLES.contains(bare)
                && value instanceof List<?> rows
                && rows.stream().allMatch(row -> isTuple(row, type));
        require(
            nested || isTuple(value, type),
            name,
            "only " + (type == Long.class ? "integers" : "reals") + " in argument " + i);
      } else {
        require(
            !(value instanceof MXObject) || value instanceof MXString,
            name,
            "a plain number or a list as argument " + i);
      }
    }
  }

  /** How many arguments at the start cannot be null. For some functions, later ones decide that. */
  private static int leading(String name, @Nullable Object[] arguments) {
    return switch (name) {
      // The weights, if it is weighted.
      case "average" -> isTrue(arguments, 4) ? 2 : 1;
      // The indices, unless a slice's three bounds stand in their place.
      case "delete" -> arguments.length == 3 ? 2 : 1;
      // Data, weight, a bias unless there is said to be none, and the kernel's shape.
      case "convolution", "deconvolution" -> isTrue(arguments, arguments.length - 4) ? 3 : 4;
      default -> count(LEADING, name, 1);
    };
  }

  private static boolean isTrue(@Nullable Object[] arguments, int index) {
    return index >= 0
        && index < arguments.length
        && Arguments.canonical(arguments[index]) instanceof Long flag
        && flag != 0;
  }

  private static boolean isTuple(@Nullable Object value, Class<?> type) {
    return value instanceof List<?> list
        ? list.stream().map(Arguments::canonical).allMatch(type::isInstance)
        : value instanceof Shape && type == Long.class;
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
