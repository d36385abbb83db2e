package dev.typedmx.internal.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.Arrays;
import java.util.function.Supplier;

/** Refuses an array in the words of the layer that it is given to. It leaves a trace free. */
public final class InputCheck {
  private final String layer;
  private final String name;
  private final Shape shape;
  private final DType dtype;

  public InputCheck(String layer, String name, NDArray array) {
    this.layer = layer;
    this.name = name;
    this.shape =
        StepScope.unnotedShape(requireNonNull(array, () -> layer + ": " + name + " is null"));
    this.dtype = array.dtype();
  }

  public Shape shape() {
    return shape;
  }

  public InputCheck dtype(NDArray parameter) {
    return dtype(parameter.dtype());
  }

  public InputCheck dtype(DType wanted) {
    return need(dtype == wanted, () -> "the dtype that it was made for, " + wanted.numpyName());
  }

  public InputCheck real() {
    return need(dtype.isFloatingPoint(), () -> "floating-point data");
  }

  public InputCheck axes(int count) {
    return need(shape.ndim() == count, () -> count + " axes, with one for the batch");
  }

  public InputCheck atLeastAxes(int count) {
    return need(shape.ndim() >= count, () -> "at least " + count + " axes, with one for the batch");
  }

  /** A negative axis counts from the end. */
  public InputCheck extent(int axis, long extent) {
    boolean exists = axis >= -shape.ndim() && axis < shape.ndim();
    return need(exists && shape.get(axis) == extent, () -> extent + " on axis " + axis);
  }

  public InputCheck sampleSize(long size) {
    long actual = Extents.between(shape, 1, shape.ndim()).size();
    return need(actual == size, () -> "samples of " + size + " elements, not " + actual);
  }

  public InputCheck need(boolean holds, Supplier<String> rule) {
    if (!holds) {
      throw new IllegalArgumentException(
          "%s needs %s, but %s is %s%s"
              .formatted(
                  layer, rule.get(), name, dtype.numpyName(), Arrays.toString(shape.toArray())));
    }
    return this;
  }
}
