package dev.typedmx.internal.api.data;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Copies samples into a new batch. A smaller sample goes to the leading corner of its cell.
 *
 * @param cell the extents that each sample has in the batch
 * @param dtype the batch's
 */
record BatchAssembler(Shape cell, DType dtype) {
  /** The batch, with {@code padding} wherever no sample reaches. */
  NDArray assemble(Scope mx, List<NDArray> samples, double padding) {
    if (!dtype.isFloatingPoint() && padding != Math.rint(padding)) {
      throw cannotHold(padding);
    }
    if (samples.stream().anyMatch(sample -> !sample.shape().equals(cell))
        && !survives(mx, padding)) {
      throw cannotHold(padding);
    }
    long[] extents = new long[cell.ndim() + 1];
    extents[0] = samples.size();
    System.arraycopy(cell.toArray(), 0, extents, 1, cell.ndim());
    Layout layout = Layout.dense(Shape.of(extents), dtype, mx.device());
    return NDArrays.create(
        mx,
        layout,
        elements -> {
          long at = 0;
          for (NDArray sample : samples) {
            copy(mx, elements, at, sample, padding);
            at += cell.size();
          }
        });
  }

  private void copy(Scope mx, Elements batch, long start, NDArray sample, double padding) {
    if (!sample.shape().equals(cell)) {
      fill(batch, start, padding);
    } else if (sample.dtype() == dtype && sample.storageType() == StorageType.DENSE) {
      NDArrays.computed(sample)
          .read(
              elements -> {
                batch.writeRun(start, elements, 0, cell.size());
                return sample;
              });
      return;
    }
    place(batch, start, sample.shape(), bytes(mx, sample));
  }

  private void fill(Elements batch, long start, double value) {
    for (long i = start, end = start + cell.size(); i < end; i++) {
      batch.putDouble(i, value);
    }
  }

  private boolean survives(Scope mx, double value) {
    try (StepScope work = StepScope.inside(mx, Device.cpu())) {
      NDArray stored = work.array(new double[] {value}, dtype);
      return !isLost(value, stored.toDoubleArray()[0]);
    } catch (IllegalArgumentException | ArithmeticException e) {
      return false;
    }
  }

  /** Rounding is to be expected, but not an overflow, nor that any number becomes true. */
  private boolean isLost(double value, double stored) {
    return dtype == DType.BOOL
        ? stored != value
        : Double.isFinite(value) && !Double.isFinite(stored);
  }

  private byte[] bytes(Scope mx, NDArray sample) {
    if (sample.dtype() == dtype) {
      return sample.toRawBytes();
    }
    // Unlike the library's cast, these refuse a value that does not fit.
    try (StepScope work = StepScope.inside(mx, Device.cpu())) {
      NDArray converted =
          sample.dtype().isFloatingPoint()
              ? work.array(sample.toDoubleArray(), dtype)
              : work.array(sample.toLongArray(), dtype);
      if (dtype.isFloatingPoint() || dtype == DType.BOOL) {
        double[] values =
            sample.dtype().isFloatingPoint()
                ? sample.toDoubleArray()
                : Arrays.stream(sample.toLongArray()).asDoubleStream().toArray();
        double[] stored = converted.toDoubleArray();
        for (int i = 0; i < values.length; i++) {
          if (isLost(values[i], stored[i])) {
            throw new IllegalArgumentException(
                "%s cannot hold a sample's value %s: change the option dtype"
                    .formatted(dtype.numpyName(), values[i]));
          }
        }
      }
      return converted.toRawBytes();
    }
  }

  private void place(Elements batch, long start, Shape shape, byte[] sample) {
    // The trailing axes that need no padding are copied in one run, with the last that does.
    int split = cell.ndim() - 1;
    while (split > 0 && shape.get(split) == cell.get(split)) {
      split--;
    }
    int run = dtype.byteSize();
    long stride = 1;
    for (int axis = Math.max(split, 0); axis < cell.ndim(); axis++) {
      run *= (int) shape.get(axis);
      stride *= cell.get(axis);
    }
    for (int from = 0; from < sample.length; from += run) {
      long rest = from / run;
      long at = start;
      long step = stride;
      for (int axis = split - 1; axis >= 0; axis--) {
        at += rest % shape.get(axis) * step;
        rest /= shape.get(axis);
        step *= cell.get(axis);
      }
      batch.writeBytes(at, ByteBuffer.wrap(sample, from, run));
    }
  }

  private IllegalArgumentException cannotHold(double value) {
    return new IllegalArgumentException(
        "%s cannot hold padVal %s: change it, or set the option dtype"
            .formatted(dtype.numpyName(), value));
  }
}
