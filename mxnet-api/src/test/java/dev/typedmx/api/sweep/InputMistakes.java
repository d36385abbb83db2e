package dev.typedmx.api.sweep;

import static dev.typedmx.api.sweep.ArrayEdits.cast;
import static dev.typedmx.api.sweep.ArrayEdits.reshaped;
import static dev.typedmx.api.sweep.ArrayEdits.resized;
import static dev.typedmx.api.sweep.ArrayEdits.stored;
import static dev.typedmx.api.sweep.ArrayEdits.withEachExtent;
import static dev.typedmx.api.sweep.ArrayEdits.withMoreAxes;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.api.conformance.RecordedArray;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Inputs of the wrong shape, dtype, storage type or number. */
final class InputMistakes {
  private static final List<DType> SINGLE_DTYPES =
      List.of(
          DType.FLOAT32,
          DType.FLOAT64,
          DType.FLOAT16,
          DType.BFLOAT16,
          DType.INT32,
          DType.INT64,
          DType.UINT8,
          DType.BOOL);

  private static final List<DType> MIXED_DTYPES =
      List.of(
          DType.BOOL,
          DType.INT8,
          DType.UINT8,
          DType.UINT32,
          DType.INT64,
          DType.FLOAT16,
          DType.BFLOAT16);

  private InputMistakes() {}

  static void add(Mistakes to, Trial call) {
    List<RecordedArray> inputs = call.inputs();
    for (int i = 0; i < inputs.size(); i++) {
      int at = i;
      RecordedArray input = inputs.get(i);
      addLayouts(to, input.name(), i, input.shape().ndim(), change -> call.withInput(at, change));
      for (DType dtype : SINGLE_DTYPES) {
        to.add(
            "dtype of " + input.name(),
            i + " " + dtype,
            () -> call.withInput(at, a -> cast(a, dtype)));
      }
    }
    if (inputs.size() > 1) {
      int rank = inputs.stream().mapToInt(a -> a.shape().ndim()).max().orElseThrow();
      addLayouts(to, "inputs", -1, rank, call::withEachInput);
      addSharedExtents(to, call);
    }
    for (DType dtype : DType.values()) {
      to.add("dtype of inputs", dtype, () -> call.withEachInput(a -> cast(a, dtype)));
    }
    if (inputs.size() == 2) {
      addMixedDtypes(to, call);
    }
    addCounts(to, call);
  }

  /** The library has a path of its own for each way in which two dtypes can differ. */
  private static void addMixedDtypes(Mistakes to, Trial call) {
    for (DType first : MIXED_DTYPES) {
      for (DType second : MIXED_DTYPES) {
        if (first != second) {
          to.add(
              "mixed dtypes",
              first + " " + second,
              () -> call.withInput(0, a -> cast(a, first)).withInput(1, a -> cast(a, second)));
        }
      }
    }
  }

  private static void addLayouts(
      Mistakes to,
      String name,
      int at,
      int rank,
      Function<UnaryOperator<RecordedArray>, Trial> edit) {
    String empty = "empty " + name;
    String size = "size of " + name;
    for (int i = 0; i < rank; i++) {
      int axis = i;
      to.add(empty, at + " " + axis, () -> edit.apply(a -> resized(a, axis, n -> 0)));
      to.add(size, at + " one " + axis, () -> edit.apply(a -> resized(a, axis, n -> 1)));
      to.add(
          size,
          at + " less " + axis,
          () -> edit.apply(a -> resized(a, axis, n -> Math.max(1, n - 1))));
      to.add(size, at + " more " + axis, () -> edit.apply(a -> resized(a, axis, n -> 2 * n + 1)));
    }
    to.add(empty, at + " last", () -> edit.apply(a -> resized(a, -1, n -> 0)));
    to.add(empty, at + " vector", () -> edit.apply(a -> reshaped(a, 0)));
    to.add(empty, at + " all", () -> edit.apply(a -> withEachExtent(a, n -> 0)));
    to.add(size, at + " ones", () -> edit.apply(a -> withEachExtent(a, n -> 1)));
    to.add("0-d " + name, at, () -> edit.apply(a -> reshaped(a)));
    String ranked = "rank of " + name;
    to.add(ranked, at + " flat", () -> edit.apply(a -> reshaped(a, a.shape().size())));
    to.add(ranked, at + " less", () -> edit.apply(ArrayEdits::withoutFirstAxis));
    to.add(ranked, at + " more", () -> edit.apply(a -> withMoreAxes(a, 1)));
    // Kernels keep extents in arrays of 5 or 10 places.
    to.add(ranked, at + " many", () -> edit.apply(a -> withMoreAxes(a, 11)));
    for (String storage : List.of("csr", "row_sparse", "default")) {
      to.add("storage of " + name, at + storage, () -> edit.apply(a -> stored(a, storage)));
      to.add(
          "storage of " + name,
          at + storage + " zeros",
          () -> edit.apply(a -> stored(ArrayEdits.filled(a, "0"), storage)));
    }
  }

  /** Changes an extent wherever it occurs, so that the inputs still agree and the kernel runs. */
  private static void addSharedExtents(Mistakes to, Trial call) {
    long[] shared = call.inputs().stream().flatMapToLong(ArrayEdits::extents).distinct().toArray();
    for (int i = 0; i < shared.length; i++) {
      long old = shared[i];
      for (long extent : new long[] {0, 1}) {
        to.add(
            extent == 0 ? "empty inputs" : "size of inputs",
            "shared " + i,
            () -> call.withEachInput(a -> withEachExtent(a, n -> n == old ? extent : n)));
      }
    }
  }

  private static void addCounts(Mistakes to, Trial call) {
    List<RecordedArray> inputs = call.inputs();
    int count = inputs.size();
    RecordedArray extra =
        count > 0
            ? inputs.get(count - 1)
            : new RecordedArray("extra", DType.FLOAT32, Shape.of(1), "default", List.of("1"));
    to.add(
        "extra input",
        "",
        () -> {
          List<RecordedArray> more = new ArrayList<>(inputs);
          more.add(extra);
          return call.withInputs(more);
        });
    if (count > 0) {
      to.add("missing input", "all", () -> call.withInputs(List.of()));
      to.add("missing input", "first", () -> call.withInputs(inputs.subList(1, count)));
      to.add("missing input", "last", () -> call.withInputs(inputs.subList(0, count - 1)));
    }
    if (count > 1) {
      to.add(
          "swapped inputs",
          "",
          () -> {
            List<RecordedArray> swapped = new ArrayList<>(inputs);
            Collections.swap(swapped, 0, 1);
            return call.withInputs(swapped);
          });
    }
  }
}
