package dev.typedmx.api.sweep;

import static dev.typedmx.api.sweep.ArrayEdits.cast;
import static dev.typedmx.api.sweep.ArrayEdits.filled;
import static dev.typedmx.api.sweep.ArrayEdits.withElement;

import dev.typedmx.DType;
import java.util.List;

/** Elements that no index, length, label, divisor or distribution should have. */
final class ValueMistakes {
  private static final List<String> VALUES =
      List.of("0", "-1", "100000000", "-100000000", "NaN", "Infinity", "-Infinity");

  private ValueMistakes() {}

  static void add(Mistakes to, Trial call) {
    long[] ends = call.inputs().stream().flatMapToLong(ArrayEdits::extents).distinct().toArray();
    for (int i = 0; i < call.inputs().size(); i++) {
      int at = i;
      String kind = "values of " + call.inputs().get(i).name();
      for (String value : VALUES) {
        to.add(kind, i + " " + value, () -> call.withInput(at, a -> filled(a, value)));
      }
      for (String value : List.of("-1", "100000000", "NaN")) {
        to.add(
            kind,
            i + " first " + value,
            () -> call.withInput(at, a -> withElement(a, false, value)));
        to.add(
            kind, i + " last " + value, () -> call.withInput(at, a -> withElement(a, true, value)));
      }
      to.add(kind, i + " reversed", () -> call.withInput(at, ArrayEdits::reversed));
      if (call.inputs().size() > 1) {
        for (int e = 0; e < ends.length; e++) {
          long end = ends[e];
          to.add(kind, i + " end " + e, () -> call.withInput(at, a -> filled(a, "" + end)));
          to.add(kind, i + " past " + e, () -> call.withInput(at, a -> filled(a, "" + (end + 1))));
        }
      }
    }
    for (String value : VALUES) {
      to.add("values of inputs", value, () -> call.withEachInput(a -> filled(a, value)));
    }
    if (!call.inputs().isEmpty()) {
      addDivisions(to, call);
    }
  }

  /** Only integers trap, and most recorded calls have none, so these change the dtype as well. */
  private static void addDivisions(Mistakes to, Trial call) {
    for (DType dtype : List.of(DType.INT32, DType.INT64, DType.UINT8, DType.BOOL)) {
      to.add("integer zero", dtype, () -> everywhere(call, dtype, "0"));
    }
    for (DType dtype : List.of(DType.INT32, DType.INT64)) {
      to.add(
          "integer minimum",
          dtype,
          () -> everywhere(call, dtype, "-1").withInput(0, a -> filled(a, "-Infinity")));
      if (call.params().containsKey("scalar")) {
        String least = "" + (dtype == DType.INT32 ? Integer.MIN_VALUE : Long.MIN_VALUE);
        to.add(
            "integer minimum",
            dtype + " scalar",
            () -> everywhere(call, dtype, "-1").withParam("scalar", least));
        to.add(
            "integer zero",
            dtype + " fraction",
            () -> everywhere(call, dtype, "1").withParam("scalar", "0.5"));
      }
    }
  }

  private static Trial everywhere(Trial call, DType dtype, String value) {
    Trial changed = call.withEachInput(a -> filled(cast(a, dtype), value));
    return call.params().containsKey("scalar") ? changed.withParam("scalar", value) : changed;
  }
}
