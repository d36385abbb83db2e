package dev.typedmx.internal.api.data;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.BatchFunction;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.MX;
import dev.typedmx.serial.BatchifyForms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The batchify functions for single arrays. The library's own keep an OS thread for each sample,
 * misread sparse arrays and abort on ordinary input, so these copy the samples themselves.
 *
 * <p>Older streams name these records, so one that moves must leave a record here to read them.
 */
public final class Merging {
  private Merging() {}

  /** Ends the builder of the function that stacks. */
  public static Batchify<NDArray> stack(Scope scope) {
    return new Stack();
  }

  /** Ends the builder of the function that pads. */
  public static Batchify<NDArray> pad(
      Scope scope, double padVal, @Nullable DType dtype, int roundTo) {
    return new Pad(padVal, dtype, roundTo);
  }

  /** Ends the builder of the function that pads, and also gives the lengths. */
  public static BatchFunction<NDArray, Pair> padWithLengths(
      Scope scope, double padVal, @Nullable DType dtype, int roundTo) {
    return new PadWithLengths(new Pad(padVal, dtype, roundTo));
  }

  /** Stacks samples of one shape and dtype. */
  public record Stack() implements Batchify<NDArray> {
    @Override
    public NDArray apply(MX mx, List<NDArray> samples) {
      return stacked(mx, samples);
    }

    private Object writeReplace() {
      return new BatchifyForms.Stack();
    }
  }

  /** Pads samples to the longest, and stacks them. */
  public record Pad(double value, @Nullable DType dtype, int roundTo) implements Batchify<NDArray> {
    /** Refuses a roundTo below 1. */
    public Pad {
      if (roundTo < 1) {
        throw new IllegalArgumentException("roundTo must be at least 1, but is " + roundTo);
      }
    }

    @Override
    public NDArray apply(MX mx, List<NDArray> samples) {
      NDArray first = first(samples);
      long[] extents = first.shape().toArray();
      for (int i = 1; i < samples.size(); i++) {
        NDArray sample = samples.get(i);
        if (sample.shape().ndim() != extents.length) {
          throw mismatch("shape", first.shape(), i, sample.shape(), "give them the same axes");
        }
        if (dtype == null && sample.dtype() != first.dtype()) {
          throw mismatch("dtype", first.dtype(), i, sample.dtype(), "set the option dtype");
        }
        for (int axis = 0; axis < extents.length; axis++) {
          extents[axis] = Math.max(extents[axis], sample.shape().get(axis));
        }
      }
      for (int axis = 0; axis < extents.length; axis++) {
        extents[axis] += Math.floorMod(-extents[axis], roundTo);
      }
      return new BatchAssembler(Shape.of(extents), dtype == null ? first.dtype() : dtype)
          .assemble(mx, samples, value);
    }

    private Object writeReplace() {
      return new BatchifyForms.Pad(value, dtype, roundTo, false);
    }
  }

  /** Pads samples, and also gives their lengths. */
  public record PadWithLengths(Pad pad) implements BatchFunction<NDArray, Pair> {
    @Override
    public Pair apply(MX mx, List<NDArray> samples) {
      if (first(samples).shape().ndim() == 0) {
        throw new IllegalArgumentException("A sample with no axis has no length");
      }
      NDArray padded = pad.apply(mx, samples);
      return new Pair(
          padded, mx.array(samples.stream().mapToLong(s -> s.shape().get(0)).toArray()));
    }

    private Object writeReplace() {
      return new BatchifyForms.Pad(pad.value, pad.dtype, pad.roundTo, true);
    }
  }

  /** Samples of one shape and dtype, along a new first axis. */
  public static NDArray stacked(Scope mx, List<NDArray> samples) {
    NDArray first = first(samples);
    for (int i = 1; i < samples.size(); i++) {
      NDArray sample = samples.get(i);
      if (!sample.shape().equals(first.shape())) {
        throw mismatch("shape", first.shape(), i, sample.shape(), "pad or resize them");
      }
      if (sample.dtype() != first.dtype()) {
        throw mismatch("dtype", first.dtype(), i, sample.dtype(), "cast them");
      }
    }
    return new BatchAssembler(first.shape(), first.dtype()).assemble(mx, samples, 0);
  }

  private static NDArray first(List<NDArray> samples) {
    if (samples.isEmpty()) {
      throw new IllegalArgumentException("A batch needs at least one sample");
    }
    return samples.get(0);
  }

  private static IllegalArgumentException mismatch(
      String what, Object expected, int index, Object actual, String fix) {
    return new IllegalArgumentException(
        "Sample 0 has the %s %s, but sample %s has %s: %s"
            .formatted(what, expected, index, actual, fix));
  }
}
