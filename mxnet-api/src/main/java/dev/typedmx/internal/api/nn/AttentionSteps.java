package dev.typedmx.internal.api.nn;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.StepScope;
import org.jspecify.annotations.Nullable;

/** Attention between queries, keys and values that are projected already. */
public record AttentionSteps(String layer, int width, int heads, boolean causal, double dropout) {
  /** To a reshape, it means an axis that stays as it is. */
  private static final long KEEP = -2;

  public void check(
      DType dtype, NDArray query, NDArray key, NDArray value, @Nullable NDArray mask) {
    Shape queries = sequence("query", query, dtype).shape();
    InputCheck seen = sequence("key", key, dtype).extent(0, queries.get(0));
    Shape keys = seen.shape();
    seen.need(keys.get(1) > 0 || queries.size() == 0, () -> "at least one key");
    sequence("value", value, dtype).extent(0, keys.get(0)).extent(1, keys.get(1));
    if (mask == null) {
      return;
    }
    InputCheck given = new InputCheck(layer, "mask", mask);
    // A mask of reals may as well be one to add, in which 0 means the opposite.
    given.need(
        !mask.dtype().isFloatingPoint(),
        () -> "a mask of bools or integers, true where a query may see a key");
    Shape shape = given.shape();
    Shape full =
        switch (shape.ndim()) {
          case 2 -> Shape.of(keys.get(0), keys.get(1));
          case 4 -> Shape.of(keys.get(0), heads, queries.get(1), keys.get(1));
          default -> Shape.of(keys.get(0), queries.get(1), keys.get(1));
        };
    given.need(
        shape.ndim() == full.ndim() && Extents.fills(shape, full) && shape.get(-1) == keys.get(1),
        () -> "a mask of shape " + full + ", in which any axis but the last may be 1");
  }

  private InputCheck sequence(String name, NDArray array, DType dtype) {
    return new InputCheck(layer, name, array).dtype(dtype).axes(3).extent(2, width);
  }

  public NDArray attend(
      StepScope s, NDArray query, NDArray key, NDArray value, @Nullable NDArray mask) {
    NDArray scaled = s.np.multiply(query, 1 / Math.sqrt((double) width / heads));
    NDArray scores = s.npx.batchDot(split(s, scaled), split(s, key), o -> o.transposeB(true));
    NDArray visible = visible(s, query, key, mask);
    NDArray weights = visible == null ? s.npx.softmax(scores) : softmax(s, scores, visible);
    NDArray kept = dropout == 0 ? weights : s.npx.dropout(weights, o -> o.p(dropout));
    NDArray found = s.np.swapaxes(s.npx.batchDot(kept, split(s, value)), 1, 2);
    return s.npx.reshape(found, Shape.of(KEEP, KEEP, -1));
  }

  /** To (batch, heads, length, width of a head). */
  private NDArray split(StepScope s, NDArray x) {
    return s.np.swapaxes(s.npx.reshape(x, Shape.of(KEEP, KEEP, heads, -1)), 1, 2);
  }

  /** Ones and zeros, which broadcast to the scores; null if all is visible. */
  private @Nullable NDArray visible(
      StepScope s, NDArray query, NDArray key, @Nullable NDArray mask) {
    NDArray visible = null;
    if (mask != null) {
      visible = s.as(s.as(mask, DType.BOOL), query.dtype());
      for (int axes = StepScope.unnotedShape(mask).ndim(); axes < 4; axes++) {
        visible = s.np.expandDims(visible, 1);
      }
    }
    if (causal) {
      NDArray rows = s.np.expandDims(fromEnd(s, query), 1);
      NDArray past = s.as(s.np.lessEqual(fromEnd(s, key), rows), query.dtype());
      visible = visible == null ? past : s.np.multiply(visible, past);
    }
    return visible;
  }

  /** The positions of a sequence, of which the last is 0. */
  private static NDArray fromEnd(StepScope s, NDArray sequence) {
    NDArray positions = s.positions(sequence, 1);
    return s.np.subtract(positions, s.np.max(positions));
  }

  /** A hidden score is finite, so that a row with no other gives zeros and not NaNs. */
  private static NDArray softmax(StepScope s, NDArray scores, NDArray visible) {

    NDArray sunk = s.np.multiply(s.np.subtract(visible, 1.0), 1e30);
    return s.np.multiply(s.npx.softmax(s.np.add(s.np.multiply(scores, visible), sunk)), visible);
  }
}
