package dev.typedmx.internal.api.random;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.FreeAxes;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a sampler's options ask for.
 *
 * @param size the whole shape, or null for that of the parameters
 * @param batch axes to put before that shape
 * @param dtype the samples' dtype, or null for the sampler's default
 */
record SampleRequest(@Nullable Shape size, Shape batch, @Nullable DType dtype) {
  /** The shape to draw. */
  Shape shapeFor(List<NDArray> parameters) {
    List<Shape> shapes = parameters.stream().map(NDArray::shape).toList();
    Shape common =
        Extents.broadcast(shapes)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "Parameters of shapes " + shapes + " cannot be broadcast together"));
    if (size != null) {
      checkFit(common, size);
    }
    return Extents.append(batch, (size == null ? common : size).toArray());
  }

  /** Zeros in the shape of samples that have no size, which a trace works out for each run. */
  NDArray zerosFor(StepScope s, List<NDArray> parameters) {
    NDArray common = FreeAxes.sharedZeros(s, parameters);
    long[] ones = LongStream.generate(() -> 1).limit(common.shape().ndim()).toArray();
    return batch.ndim() == 0 ? common : s.np.add(s.np.zeros(Extents.append(batch, ones)), common);
  }

  /** The library would quietly accept a size too small for the parameters. */
  static void checkFit(Shape parameters, Shape size) {
    if (!Extents.fills(parameters, size)) {
      throw new IllegalArgumentException(
          "Parameters of shape " + parameters + " cannot be broadcast to the size " + size);
    }
  }

  DType realDtype() {
    if (dtype != null && !dtype.isFloatingPoint()) {
      throw new IllegalArgumentException(
          "These samples are reals, so dtype cannot be " + dtype + ". Use FLOAT32 or FLOAT64.");
    }
    return dtype == null ? DType.FLOAT32 : dtype;
  }

  /** The dtype for integers, which must be able to hold these two extremes. */
  DType integerDtype(long least, long greatest) {
    if (dtype == null || dtype == DType.INT64) {
      return DType.INT64;
    }
    if (dtype.isFloatingPoint()) {
      throw new IllegalArgumentException(
          "These samples are integers, so dtype cannot be " + dtype + ". Use INT32 or INT64.");
    }
    boolean signed = dtype == DType.INT8 || dtype == DType.INT16 || dtype == DType.INT32;
    int bits = dtype == DType.BOOL ? 1 : Math.min(63, 8 * dtype.byteSize() - (signed ? 1 : 0));
    long max = -1L >>> (64 - bits);
    if (least < (signed ? -max - 1 : 0) || greatest > max) {
      throw new IllegalArgumentException(
          dtype + " cannot hold samples from " + least + " to " + greatest + ". Use INT64.");
    }
    return dtype;
  }
}
