package dev.typedmx.api.sweep;

import static dev.typedmx.api.sweep.ArrayEdits.cast;
import static dev.typedmx.api.sweep.ArrayEdits.reshaped;
import static dev.typedmx.api.sweep.ArrayEdits.resized;
import static dev.typedmx.api.sweep.ArrayEdits.stored;

import dev.typedmx.DType;
import dev.typedmx.api.conformance.RecordedArray;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Arrays to write into: right ones, wrong ones, and the inputs themselves. */
final class OutMistakes {
  private OutMistakes() {}

  static void add(Mistakes to, Trial call, List<RecordedArray> outputs) {
    to.add("out count", "none", () -> call.withOut(List.of(), List.of()));
    if (outputs.isEmpty()) {
      return;
    }
    int count = outputs.size();
    to.add("out", "", () -> call.withOut(List.of(), outputs));
    to.add("out count", "fewer", () -> call.withOut(List.of(), outputs.subList(0, count - 1)));
    List<RecordedArray> more = new ArrayList<>(outputs);
    more.add(outputs.get(count - 1));
    to.add("out count", "more", () -> call.withOut(List.of(), more));
    for (int i = 0; i < call.inputs().size(); i++) {
      List<Integer> input = List.of(i);
      to.add("out is an input", i, () -> call.withOut(input, outputs.subList(1, count)));
    }

    Map<String, UnaryOperator<RecordedArray>> shapes = new LinkedHashMap<>();
    shapes.put("empty", a -> resized(a, 0, n -> 0));
    shapes.put("0-d", a -> reshaped(a));
    shapes.put("one", a -> reshaped(a, 1));
    shapes.put("less", a -> resized(a, -1, n -> n - 1));
    shapes.put("more", a -> resized(a, 0, n -> 2 * n + 1));
    shapes.put("rank", a -> ArrayEdits.withMoreAxes(a, 1));
    shapes.forEach((variant, change) -> addChange(to, call, outputs, "out shape", variant, change));
    for (DType dtype :
        List.of(
            DType.FLOAT64, DType.FLOAT16, DType.BFLOAT16, DType.INT32, DType.UINT8, DType.BOOL)) {
      addChange(to, call, outputs, "out dtype", dtype.name(), a -> cast(a, dtype));
    }
    for (String storage : List.of("csr", "row_sparse", "default")) {
      addChange(to, call, outputs, "out storage", storage, a -> stored(a, storage));
    }
  }

  /** Changes all the outputs, and then only the last. */
  private static void addChange(
      Mistakes to,
      Trial call,
      List<RecordedArray> outputs,
      String kind,
      String variant,
      UnaryOperator<RecordedArray> change) {
    to.add(kind, variant, () -> call.withOut(List.of(), outputs.stream().map(change).toList()));
    int last = outputs.size() - 1;
    if (last > 0) {
      to.add(
          kind,
          variant + " last",
          () -> {
            List<RecordedArray> changed = new ArrayList<>(outputs);
            changed.set(last, change.apply(outputs.get(last)));
            return call.withOut(List.of(), changed);
          });
    }
  }
}
