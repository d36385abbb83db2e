package dev.typedmx.api.sizes;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.programs.route.ProgramModels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A function of arrays, with an example of its inputs.
 *
 * @param method what it is counted under
 * @param random whether only the results' types can be compared
 */
public record Subject(
    String method,
    String detail,
    Function<MX, List<NDArray>> example,
    BiFunction<MX, List<NDArray>, List<NDArray>> function,
    boolean random) {

  public Map<String, NDArray> inputs(MX mx) {
    Map<String, NDArray> named = new LinkedHashMap<>();
    example.apply(mx).forEach(array -> named.put("in" + named.size(), array));
    return named;
  }

  public List<NDArray> call(MX mx, Map<String, NDArray> inputs) {
    return function.apply(mx, List.copyOf(inputs.values()));
  }

  public Model trace(MX mx, Map<String, NDArray> inputs) {
    return ProgramModels.traced(mx, inputs, Map.of(), this::call);
  }

  @Override
  public String toString() {
    return method + " " + detail;
  }
}
