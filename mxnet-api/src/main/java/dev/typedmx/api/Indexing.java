package dev.typedmx.api;

import static dev.typedmx.internal.api.OperatorChain.MAX_KERNEL_AXES;
import static dev.typedmx.internal.api.OperatorChain.carrier;
import static java.util.stream.Collectors.joining;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.OperatorChain;
import dev.typedmx.internal.api.steps.Extents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads and writes a {@link Selection}: as a slice where the library can, or else row by row. */
final class Indexing {
  /** The most axes that gathering and scattering take coordinates for. */
  private static final int MAX_GRID_AXES = 10;

  private final OperatorChain chain;
  private final Selection selection;

  private Indexing(OperatorChain chain, Selection selection) {
    this.chain = chain;
    this.selection = selection;
  }

  static NDArray get(Scope scope, NDArray a, Index... indices) {
    Selection selection = new Selection(a.shape(), indices);
    try (OperatorChain chain = new OperatorChain(scope)) {
      if (selection.shape().size() == 0) {
        return chain.keep(chain.zeros(selection.shape(), a.dtype()));
      }
      NDArray chosen = new Indexing(chain, selection).read(chain.cast(a, carrier(a.dtype())));
      return chain.keep(chain.cast(chain.reshape(chosen, selection.shape()), a.dtype()));
    }
  }

  static void set(Scope scope, NDArray a, NDArray value, Index... indices) {
    if (a.isReadOnly()) {
      throw new IllegalArgumentException("Cannot set elements of a read-only array");
    }
    if (a.storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "Cannot set elements of a sparse array. Make it dense with nd().castStorage first.");
    }
    Selection selection = new Selection(a.shape(), indices);
    Shape fitted = fit(value.shape(), selection.shape());
    if (selection.shape().size() == 0) {
      return;
    }
    try (OperatorChain chain = new OperatorChain(scope)) {
      DType carrier = carrier(a.dtype());
      NDArray values = chain.cast(chain.cast(value, a.dtype()), carrier);
      if (value.shape().equals(a.shape())) {
        // It may be the very array that is being written.
        values = chain.run("_npi_copy", values);
      }
      if (fitted.size() != selection.shape().size()) {
        values = chain.broadcast(chain.reshape(values, fitted), selection.shape());
      }
      NDArray target = chain.cast(a, carrier);
      new Indexing(chain, selection).write(target, values);
      if (carrier != a.dtype()) {
        chain.into(a, "Cast", Map.of("dtype", a.dtype().numpyName()), target);
      }
    }
  }

  /** A value's shape without the surplus leading 1s, which NumPy allows in an assignment. */
  private static Shape fit(Shape value, Shape chosen) {
    int surplus = Math.max(0, value.ndim() - chosen.ndim());
    Shape fitted = Extents.between(value, surplus, value.ndim());
    if (Extents.between(value, 0, surplus).size() != 1 || !Extents.fills(fitted, chosen)) {
      throw new IllegalArgumentException(
          "Cannot broadcast a value of shape " + value + " to the chosen shape " + chosen);
    }
    return fitted;
  }

  private NDArray read(NDArray a) {
    if (selection.grid().ndim() == 0) {
      return a;
    }
    if (canSlice()) {
      return chain.run("slice", bounds(), a);
    }
    return chain.run("gather_nd", asRows(a), coordinates(selection.terms()));
  }

  private void write(NDArray a, NDArray values) {
    if (selection.grid().ndim() == 0) {
      reshapeInto(a, values);
    } else if (canSlice() && a.dtype() != DType.BOOL) {
      Shape box = Shape.of(selection.spans().stream().mapToLong(Span::count).toArray());
      chain.into(a, "_slice_assign", bounds(), a, chain.reshape(values, box));
    } else {
      scatter(a, values);
    }
  }

  private void scatter(NDArray a, NDArray values) {
    List<long[]> terms = selection.terms();
    NDArray written = withoutRepeats(terms, values);
    NDArray coordinates = coordinates(terms);
    Shape rows = Extents.append(Shape.of(coordinates.shape().get(1)), selection.row().toArray());
    NDArray target = asRows(a);
    Map<String, String> params = Map.of("shape", target.shape().toString());
    chain.into(
        target, "_scatter_set_nd", params, target, chain.reshape(written, rows), coordinates);
    if (selection.grid().ndim() > MAX_GRID_AXES) {
      reshapeInto(a, target);
    }
  }

  /**
   * Keeps only the last of each repeated pick, in the terms and in the values returned. The library
   * writes in parallel, so any of them could win.
   */
  private NDArray withoutRepeats(List<long[]> terms, NDArray values) {
    int term = selection.picksTerm();
    long[] picked = terms.get(term);
    if (IntStream.range(1, picked.length).allMatch(i -> picked[i - 1] < picked[i])) {
      return values;
    }
    Map<Long, Integer> last = new HashMap<>();
    IntStream.range(0, picked.length).forEach(i -> last.put(picked[i], i));
    long[] kept = last.values().stream().mapToLong(Integer::longValue).toArray();
    terms.set(term, LongStream.of(kept).map(i -> picked[(int) i]).toArray());
    long outer = terms.stream().limit(term).mapToLong(t -> t.length).reduce(1, (x, y) -> x * y);
    long inner = values.shape().size() / outer / picked.length;
    return chain.run(
        "take",
        Map.of("axis", "1"),
        chain.reshape(values, Shape.of(outer, picked.length, inner)),
        integers(kept, kept.length));
  }

  private boolean canSlice() {
    return selection.isSlice() && selection.spans().size() <= MAX_KERNEL_AXES;
  }

  private Map<String, String> bounds() {
    return Map.of(
        "begin", tuple(span -> Long.toString(span.first())),
        "end", tuple(Span::end),
        "step", tuple(span -> Long.toString(span.step())));
  }

  private String tuple(Function<Span, String> entry) {
    return selection.spans().stream().map(entry).collect(joining(",", "(", ")"));
  }

  private Shape grid() {
    Shape grid = selection.grid();
    return grid.ndim() > MAX_GRID_AXES ? Shape.of(grid.size()) : grid;
  }

  private NDArray asRows(NDArray a) {
    return chain.reshape(a, Extents.append(grid(), selection.row().toArray()));
  }

  /** A column for each chosen row. The sums are taken natively, as there may be very many. */
  private NDArray coordinates(List<long[]> terms) {
    long base = terms.stream().filter(t -> t.length == 1).mapToLong(t -> t[0]).sum();
    List<long[]> lists = terms.stream().filter(t -> t.length > 1).toList();
    long[] first = lists.isEmpty() ? new long[1] : lists.get(0);
    NDArray sums = integers(LongStream.of(first).map(at -> at + base).toArray(), first.length);
    for (int i = 1; i < lists.size(); i++) {
      NDArray column = chain.reshape(sums, Shape.of(sums.shape().size(), 1));
      sums = chain.run("broadcast_add", column, integers(lists.get(i), 1, lists.get(i).length));
    }
    NDArray flat = chain.reshape(sums, Shape.of(sums.shape().size()));
    return chain.run("_unravel_index", Map.of("shape", grid().toString()), flat);
  }

  private NDArray integers(long[] values, long... shape) {
    return chain.array(values, Shape.of(shape), DType.INT64);
  }

  private void reshapeInto(NDArray a, NDArray values) {
    chain.into(a, "_np_reshape", Map.of("newshape", a.shape().toString()), values);
  }
}
