package dev.typedmx.internal.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How a kernel moves over the spatial axes. Each part has an entry for each of them. */
public record Window(Shape kernel, Shape stride, Shape padding, Shape dilation) {
  /** One stride, padding or dilation stands for all axes. The name is that of the kernel. */
  public static Window of(
      String name, Shape kernel, long[] stride, long[] padding, long[] dilation) {
    int axes = requireNonNull(kernel, name).ndim();
    if (axes < 1 || axes > 3) {
      throw new IllegalArgumentException(name + " must have 1 to 3 axes, but is " + kernel);
    }
    return new Window(
        Shape.of(each(name, kernel.toArray(), axes, 1)),
        Shape.of(each("stride", stride, axes, 1)),
        Shape.of(each("padding", padding, axes, 0)),
        Shape.of(each("dilation", dilation, axes, 1)));
  }

  /** A kernel with one extent on all of its axes. */
  public static Shape cube(String name, long extent, int axes) {
    return Shape.of(each(name, new long[] {extent}, axes, 1));
  }

  public long[] outputPadding(long[] given) {
    long[] extra = each("outputPadding", given, kernel.ndim(), 0);
    if (IntStream.range(0, extra.length).anyMatch(i -> extra[i] >= stride.get(i))) {
      throw new IllegalArgumentException(
          "outputPadding must be less than the stride, %s, but is %s"
              .formatted(stride, Shape.of(extra)));
    }
    return extra;
  }

  public void checkFits(InputCheck input) {
    for (int i = 0; i < kernel.ndim(); i++) {
      int axis = i + 2;
      long least = dilation.get(i) * (kernel.get(i) - 1) + 1 - 2 * padding.get(i);
      input.need(input.shape().get(axis) >= least, () -> "at least " + least + " on axis " + axis);
    }
  }

  /** The kernel, as a call would give it. */
  @Override
  public String toString() {
    boolean even = LongStream.of(kernel.toArray()).distinct().count() == 1;
    return even ? Long.toString(kernel.get(0)) : kernel.toString();
  }

  private static long[] each(String name, long[] given, int axes, int least) {
    if (given.length != 1 && given.length != axes) {
      throw new IllegalArgumentException(
          "%s needs one number, or one for each of %s spatial axes, but is %s"
              .formatted(name, axes, Arrays.toString(given)));
    }
    if (LongStream.of(given).anyMatch(value -> value < least || value > Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(
          "%s must be from %s to %s, but is %s"
              .formatted(name, least, Integer.MAX_VALUE, Arrays.toString(given)));
    }
    return IntStream.range(0, axes).mapToLong(i -> given[i % given.length]).toArray();
  }
}
