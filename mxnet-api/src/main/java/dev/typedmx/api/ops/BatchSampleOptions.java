package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.random.SampleRequest;
import dev.typedmx.internal.api.steps.Extents;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of {@code normalN} and {@code uniformN} in {@link NpxRandom npx().random()}. */
public final class BatchSampleOptions {
  private Shape batchShape = Shape.of();
  private @Nullable DType dtype;
  private @Nullable NDArray out;

  BatchSampleOptions() {}

  /**
   * Sets the axes that go before the parameters' own in the result. By default there are none.
   *
   * @param first the first extent
   * @param rest the other extents
   * @return these options
   */
  public BatchSampleOptions batchShape(long first, long... rest) {
    return batchShape(Extents.append(Shape.of(first), rest));
  }

  /**
   * Sets the axes that go before the parameters' own in the result. By default there are none.
   *
   * @param batchShape the extents
   * @return these options
   */
  public BatchSampleOptions batchShape(long[] batchShape) {
    return batchShape(Shape.of(batchShape));
  }

  /**
   * Sets the axes that go before the parameters' own in the result. By default there are none.
   *
   * @param batchShape the extents
   * @return these options
   */
  public BatchSampleOptions batchShape(Shape batchShape) {
    this.batchShape = requireNonNull(batchShape, "batchShape");
    return this;
  }

  /**
   * Sets the dtype of the samples, which is float32 by default.
   *
   * @param dtype a floating-point dtype
   * @return these options
   */
  public BatchSampleOptions dtype(DType dtype) {
    this.dtype = requireNonNull(dtype, "dtype");
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public BatchSampleOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }

  static SampleRequest request(Consumer<BatchSampleOptions> options) {
    BatchSampleOptions chosen = new BatchSampleOptions();
    options.accept(chosen);
    return new SampleRequest(null, chosen.batchShape, chosen.dtype, chosen.out);
  }
}
