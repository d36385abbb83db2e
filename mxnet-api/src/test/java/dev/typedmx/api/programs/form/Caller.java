package dev.typedmx.api.programs.form;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes a program's calls. The tester's own tests plant faults by standing in for it. */
public interface Caller {
  Caller TYPED = (mx, step, arrays) -> TypedMethod.of(step).orElseThrow().call(mx, step, arrays);

  List<NDArray> call(MX mx, Step step, Map<Integer, NDArray> arrays);

  /** Makes one call on new copies of its operands, and reads the results. */
  default List<Tensor> callOnCopies(MX parent, Step step, Function<Integer, Tensor> values) {
    try (MX mx = parent.child()) {
      Map<Integer, NDArray> arrays = new HashMap<>();
      step.operands()
          .forEach(id -> arrays.computeIfAbsent(id, key -> values.apply(key).toArray(mx)));
      return call(mx, step, arrays).stream().map(Tensor::read).toList();
    }
  }

  /** Makes all the calls, reading nothing between them, and gives the outputs. */
  default List<NDArray> run(MX mx, Program program, Map<Integer, NDArray> inputs) {
    Map<Integer, NDArray> arrays = new HashMap<>(inputs);
    program.steps().forEach(step -> step.store(call(mx, step, arrays), arrays));
    return program.outputs().stream().map(arrays::get).toList();
  }
}
