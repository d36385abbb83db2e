package dev.typedmx.internal.api.indexing;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.api.ops.TakeOptions;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes a {@link Selection}: as a slice where the library can, or else row by row. */
public final class Indexing {
  /** The most axes that gathering and scattering take coordinates for. */
  private static final int MAX_GRID_AXES = 10;

  private final StepScope s;
  private final Selection selection;

  private Indexing(StepScope s, Selection selection) {
    this.s = s;
    this.selection = selection;
  }

  public static NDArray get(Scope scope, NDArray a, List<Subscript> indices) {
    if (Scopes.isTracing(scope) && FreeIndexing.takes(a, indices)) {
      DType carrier = Promotion.indexable(a.dtype());
      return StepScope.one(
          scope,
          List.of(a),
          null,
          s -> s.as(FreeIndexing.get(s, s.cast(a, carrier), indices), a.dtype()));
    }
    NDArray box = box(scope, a, indices);
    if (box != null) {
      return box;
    }
    if (indices.stream().anyMatch(Subscript::isTraced)) {
      throw new IllegalStateException(
          "Cannot trace an index by a traced array if the example's result is empty, or with a 0-d mask");
    }
    Selection selection = new Selection(a.shape(), indices);
    return StepScope.one(
        scope,
        List.of(a),
        null,
        s -> {
          if (selection.shape().size() == 0) {
            return s.zeros(selection.shape(), a.dtype());
          }
          NDArray chosen =
              new Indexing(s, selection).read(s.cast(a, Promotion.indexable(a.dtype())));
          return s.cast(s.reshape(chosen, selection.shape()), a.dtype());
        });
  }

  /** The commonest choice, plain ranges of the first axes, in one call. Null for any other. */
  private static @Nullable NDArray box(Scope scope, NDArray a, List<Subscript> indices) {
    Shape shape = a.shape();
    if (indices.isEmpty()
        || indices.size() > shape.ndim()
        || shape.ndim() > StepScope.MAX_KERNEL_AXES
        || shape.size() == 0
        || a.storageType() != StorageType.DENSE
        || a.dtype() != Promotion.indexable(a.dtype())) {
      return null;
    }
    long[] begin = new long[indices.size()];
    long[] end = new long[begin.length];
    for (int axis = 0; axis < begin.length; axis++) {
      Span span = indices.get(axis) instanceof Subscript.Slice s ? s.on(shape.get(axis)) : null;
      if (span == null || span.step() != 1 || span.count() == 0) {
        return null;
      }
      begin[axis] = span.first();
      end[axis] = span.first() + span.count();
    }
    return Nd.on(scope).slice(a, begin, end);
  }

  public static void set(Scope scope, NDArray a, long value, List<Subscript> indices) {
    StepScope.perform(
        scope, s -> assign(s, a, s.array(new long[] {value}, Shape.of(), a.dtype()), indices));
  }

  public static void set(Scope scope, NDArray a, double value, List<Subscript> indices) {
    StepScope.perform(scope, s -> assign(s, a, s.number(value, a.dtype()), indices));
  }

  public static void set(Scope scope, NDArray a, NDArray value, List<Subscript> indices) {
    StepScope.perform(scope, s -> assign(s, a, value, indices));
  }

  private static void assign(StepScope s, NDArray a, NDArray value, List<Subscript> indices) {
    if (Scopes.isTracing(s)) {
      throw new IllegalStateException(
          "Cannot trace set: a graph cannot write into an array. Make a new one with np().where.");
    }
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
    DType carrier = Promotion.indexable(a.dtype());
    NDArray values = s.cast(s.cast(value, a.dtype()), carrier);
    if (value.shape().equals(a.shape())) {
      // It may be the very array that is being written.
      values = s.np.copy(values);
    }
    if (fitted.size() != selection.shape().size()) {
      values = s.broadcast(s.reshape(values, fitted), selection.shape());
    }
    NDArray target = s.cast(a, carrier);
    new Indexing(s, selection).write(target, values);
    if (carrier != a.dtype()) {
      s.np.cast(target, a.dtype(), o -> o.out(a));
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
      return s.nd.slice(a, each(Span::first), each(Span::end), o -> o.step(each(Span::step)));
    }
    return s.nd.gatherNd(asRows(a), coordinates(selection.terms()));
  }

  private void write(NDArray a, NDArray values) {
    if (selection.grid().ndim() == 0) {
      reshapeInto(a, values);
    } else if (canSlice() && a.dtype() != DType.BOOL) {
      Shape box = Shape.of(selection.spans().stream().mapToLong(Span::count).toArray());
      s.bare.sliceAssign(
          a,
          s.reshape(values, box),
          each(Span::first),
          each(Span::end),
          o -> o.step(each(Span::step)).out(a));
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
    s.bare.scatterSetNd(target, s.reshape(written, rows), coordinates, target.shape());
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
    return s.nd.take(
        s.reshape(values, Shape.of(outer, picked.length, inner)),
        integers(kept, kept.length),
        o -> o.axis(1).mode(TakeOptions.Mode.CLIP));
  }

  private boolean canSlice() {
    return selection.isSlice() && selection.spans().size() <= StepScope.MAX_KERNEL_AXES;
  }

  private @Nullable Long[] each(Function<Span, @Nullable Long> entry) {
    return selection.spans().stream().map(entry).toArray(Long[]::new);
  }

  private Shape grid() {
    Shape grid = selection.grid();
    return grid.ndim() > MAX_GRID_AXES ? Shape.of(grid.size()) : grid;
  }

  private NDArray asRows(NDArray a) {
    return s.reshape(a, Extents.append(grid(), selection.row().toArray()));
  }

  /** A column for each chosen row. The sums are taken natively, as there may be very many. */
  private NDArray coordinates(List<long[]> terms) {
    long base = terms.stream().filter(t -> t.length == 1).mapToLong(t -> t[0]).sum();
    List<long[]> lists = terms.stream().filter(t -> t.length > 1).toList();
    long[] first = lists.isEmpty() ? new long[1] : lists.get(0);
    NDArray sums = integers(LongStream.of(first).map(at -> at + base).toArray(), first.length);
    for (int i = 1; i < lists.size(); i++) {
      NDArray column = s.reshape(sums, Shape.of(sums.shape().size(), 1));
      sums = s.nd.broadcastAdd(column, integers(lists.get(i), 1, lists.get(i).length));
    }
    NDArray flat = s.reshape(sums, Shape.of(sums.shape().size()));
    return s.nd.unravelIndex(flat, grid());
  }

  private NDArray integers(long[] values, long... shape) {
    return s.array(values, Shape.of(shape), DType.INT64);
  }

  private void reshapeInto(NDArray a, NDArray values) {
    s.np.reshape(values, a.shape(), o -> o.out(a));
  }
}
