package dev.typedmx.internal;

import dev.typedmx.DType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The calls of smooth operators for which the library gives zeros or a wrong gradient, with no
 * error. The tests find them, by comparing each recorded call with a difference quotient.
 */
public final class UnsoundGradients {
  private record Fault(Pattern names, Predicate<Call> when) {}

  private record Call(Map<String, String> parameters, IntPredicate wanted, DType dtype) {
    boolean has(String key, String regex) {
      return parameters.getOrDefault(key, "").matches(regex);
    }

    boolean wants(int input) {
      return wanted.test(input);
    }
  }

  private static final List<Fault> FAULTS =
      List.of(
          always("_npi_(std|var|percentile|interp|bincount|unique|repeats|atleast_[123]d)"),
          always("_npi_(eig|eigh|eigvals|eigvalsh|lstsq|pinv|pinv_scalar_rcond)"),
          always("_npi_(fmod|rfmod_scalar|rarctan2_scalar|rot90)"),
          always("(_npx)?_image_flip_(left_right|top_bottom)"),
          always("_contrib_BatchNormWithReLU|_npx_batch_norm_with_relu"),
          always("(_contrib|_npx)_box_(iou|decode)"),
          fault("SoftmaxActivation", call -> !call.has("mode", "channel")),
          fault("Deconvolution|_npx_deconvolution", call -> call.has("target_shape", ".*[1-9].*")),
          fault("Pooling|_npx_pooling", call -> call.has("pooling_convention", "same")),
          fault("RNN|_npx_rnn", call -> call.dtype() != DType.FLOAT32),
          // These read or write outside an array.
          always("(_npx)?_image_random_(resized_)?crop|amp_multicast"),
          fault(
              "SequenceLast|_npx_sequence_last",
              call -> !call.has("use_sequence_length", "(?i)true|1")),
          fault("LeakyReLU|_npx_leaky_relu", call -> call.has("act_type", "rrelu")),
          // These add to memory that they never cleared.
          fault("_npi_einsum", call -> call.has("subscripts", ".*(\\w)[\\w. ]*\\1.*")),
          fault("_npx_index_(add|update)", call -> call.wants(2)),
          // These skip all their work if one input is a constant.
          fault("FullyConnected|_npx_fully_connected", call -> call.wants(2) && !call.wants(1)),
          fault(
              "_npi_(cross|ediff1d|polyval)|(_contrib|_npx)_interleaved_matmul_.*",
              call -> !call.wants(0)));

  private static final Pattern ANY =
      Pattern.compile(String.join("|", FAULTS.stream().map(f -> f.names.pattern()).toList()));

  private UnsoundGradients() {}

  /** Whether a call is one of them. The parameters are keys and values, up to the first null. */
  static boolean include(String operator, Object[] parameters, List<Recording.Use> inputs) {
    if (Libmxnet.line().spoilsGradientOf(operator)) {
      return true;
    }
    if (!ANY.matcher(operator).matches()) {
      return false;
    }
    Map<String, String> given = new HashMap<>();
    for (int i = 0; i < parameters.length && parameters[i] != null; i += 2) {
      given.put(parameters[i].toString(), parameters[i + 1].toString());
    }
    DType dtype = inputs.get(0).node().array.layout().dtype();
    return include(operator, given, i -> i < inputs.size() && inputs.get(i).live(), dtype);
  }

  /**
   * {@return whether a call is one of them}
   *
   * @param operator its native name
   * @param parameters its parameters
   * @param wanted tells, for any position, whether there is an input whose gradient is wanted
   * @param dtype that of its first input
   */
  public static boolean include(
      String operator, Map<String, String> parameters, IntPredicate wanted, DType dtype) {
    Call call = new Call(parameters, wanted, dtype);
    return Libmxnet.line().spoilsGradientOf(operator)
        || FAULTS.stream()
            .anyMatch(fault -> fault.names.matcher(operator).matches() && fault.when.test(call));
  }

  private static Fault always(String names) {
    return fault(names, call -> true);
  }

  private static Fault fault(String names, Predicate<Call> when) {
    return new Fault(Pattern.compile(names), when);
  }
}
