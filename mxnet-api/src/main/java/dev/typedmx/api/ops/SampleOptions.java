package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.random.SampleRequest;
import dev.typedmx.internal.api.steps.Extents;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of the samplers in {@link NpRandom np().random()}. */
public final class SampleOptions {
  private @Nullable Shape size;
  private @Nullable DType dtype;
  private @Nullable NDArray out;

  SampleOptions() {}

  /**
   * Sets how many samples to draw, as a shape that the parameters broadcast to. By default it is
   * their own shape, which for numbers is 0-d.
   *
   * @param first the first extent
   * @param rest the other extents
   * @return these options
   */
  public SampleOptions size(long first, long... rest) {
    return size(Extents.append(Shape.of(first), rest));
  }

  /**
   * Sets how many samples to draw, as a shape that the parameters broadcast to. By default it is
   * their own shape, which for numbers is 0-d.
   *
   * @param size the extents
   * @return these options
   */
  public SampleOptions size(long[] size) {
    return size(Shape.of(size));
  }

  /**
   * Sets how many samples to draw, as a shape that the parameters broadcast to. By default it is
   * their own shape, which for numbers is 0-d.
   *
   * @param size the extents
   * @return these options
   */
  public SampleOptions size(Shape size) {
    this.size = requireNonNull(size, "size");
    return this;
  }

  /**
   * Sets the dtype of the samples. By default reals are float32 and integers are int64.
   *
   * @param dtype floating-point for reals, and otherwise not
   * @return these options
   */
  public SampleOptions dtype(DType dtype) {
    this.dtype = requireNonNull(dtype, "dtype");
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public SampleOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }

  static SampleRequest request(Consumer<SampleOptions> options) {
    SampleOptions chosen = new SampleOptions();
    options.accept(chosen);
    return new SampleRequest(chosen.size, Shape.of(), chosen.dtype, chosen.out);
  }
}
