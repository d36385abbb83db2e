package dev.typedmx.internal.api.classic;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs variadic operators in chunks. Their kernels copy the operands into tables of a fixed size,
 * and overrun the stack on a longer list.
 */
public final class LongLists {
  /** The shortest table of any optimizer, which is that of LAMB and LANS. */
  private static final int WEIGHTS_PER_CALL = 45;

  private static final int FINITE_CHECKS_PER_CALL = 200;
  private static final List<String> PER_WEIGHT =
      List.of("lrs", "learning_rates", "wds", "etas", "step_count");

  private LongLists() {}

  /**
   * {@return the updated weights, where every input belongs to one weight}
   *
   * @param request the call
   */
  public static List<NDArray> update(Request request) {
    return inChunks(request, 0, false);
  }

  /**
   * {@return the updated weights, where the last input scales every gradient}
   *
   * @param request the call
   */
  public static List<NDArray> updateRescaled(Request request) {
    return inChunks(request, 1, false);
  }

  /**
   * {@return the updated weights, where the last two inputs have an element for each weight}
   *
   * @param request the call
   */
  public static List<NDArray> updatePreloaded(Request request) {
    return inChunks(request, 2, true);
  }

  /**
   * {@return the result of {@code multiAllFinite}}
   *
   * @param request the call
   */
  public static NDArray allFinite(Request request) {
    List<NDArray> arrays = request.inputs();
    if (arrays.isEmpty()) {
      throw new IllegalArgumentException("multiAllFinite needs at least one array");
    }
    NDArray out = Requests.out(request);
    return StepScope.compute(
        request.scope(),
        s -> {
          NDArray verdict = out != null ? out : s.zeros(Shape.of(1), DType.FLOAT32);
          for (int from = 0; from < arrays.size(); from += FINITE_CHECKS_PER_CALL) {
            int to = Math.min(arrays.size(), from + FINITE_CHECKS_PER_CALL);
            Call call = request.call(s, arrays.subList(from, to));
            call.putLong("num_arrays", to - from);
            // A new array holds no earlier verdict, and a later chunk must keep the one so far.
            if (from > 0 || out == null) {
              call.putBoolean("init_output", from == 0);
            }
            call.out(verdict);
            call.one();
          }
          return out != null ? out : request.scope().adopt(verdict);
        });
  }

  private static List<NDArray> inChunks(Request request, int trailing, boolean sliced) {
    String countKey = request.parameter("num_tensors") == null ? "num_weights" : "num_tensors";
    int count = Integer.parseInt(Requests.text(request, countKey));
    List<NDArray> inputs = request.inputs();
    List<NDArray> groups = inputs.subList(0, inputs.size() - trailing);
    List<NDArray> last = inputs.subList(groups.size(), inputs.size());
    checkCounts(request, count, sliced ? last : List.of());
    if (count > WEIGHTS_PER_CALL) {
      checkGroups(groups, request.out());
    }
    StepScope.perform(
        request.scope(),
        s -> {
          for (int from = 0; from < count; from += WEIGHTS_PER_CALL) {
            int to = Math.min(count, from + WEIGHTS_PER_CALL);
            int width = groups.size() / count;
            List<NDArray> operands = new ArrayList<>(groups.subList(from * width, to * width));
            for (NDArray array : last) {
              operands.add(
                  sliced && to - from < count
                      ? s.nd.slice(array, new long[] {from}, new long[] {to})
                      : array);
            }
            Call call = request.call(s, operands);
            call.putLong(countKey, to - from);
            for (String key : PER_WEIGHT) {
              if (request.parameter(key) != null) {
                List<String> items = Requests.items(request, key).subList(from, to);
                call.putText(key, "(" + String.join(",", items) + ")");
              }
            }
            call.out(request.out().subList(from, to));
            call.all();
          }
        });
    return request.out();
  }

  private static void checkCounts(Request request, int count, List<NDArray> vectors) {
    checkCount("out", request.out().size(), count);
    for (String key : PER_WEIGHT) {
      if (request.parameter(key) != null) {
        checkCount(key, Requests.items(request, key).size(), count);
      }
    }
    vectors.forEach(vector -> checkCount("Each of lrs and wds", vector.shape().size(), count));
  }

  private static void checkCount(String what, long actual, int count) {
    if (actual != count) {
      throw new IllegalArgumentException(
          what + " needs one item for each of the " + count + " weights, but has " + actual);
    }
  }

  /** Finds what would stop a later chunk, while no weight has changed yet. */
  private static void checkGroups(List<NDArray> groups, List<NDArray> out) {
    int width = groups.size() / out.size();
    for (int i = 0; i < out.size(); i++) {
      Shape shape = groups.get(i * width).shape();
      checkMember(i, out.get(i), shape, groups.get(0).dtype(), true);
      // A group is a weight, its gradient, and then the states that the step overwrites.
      for (int k = 0; k < width; k++) {
        checkMember(i, groups.get(i * width + k), shape, groups.get(k).dtype(), k >= 2);
      }
    }
  }

  private static void checkMember(int at, NDArray a, Shape shape, DType dtype, boolean written) {
    if (!a.shape().equals(shape) || a.dtype() != dtype) {
      throw new IllegalArgumentException(
          "An array for weight %s must be %s of shape %s, but is %s of shape %s"
              .formatted(at, dtype, shape, a.dtype(), a.shape()));
    }
    if (written && a.isReadOnly()) {
      throw new IllegalArgumentException(
          "The update writes into an array for weight " + at + ", which is read-only");
    }
  }
}
