package dev.typedmx.api.programs.catalogue;

import dev.typedmx.api.programs.form.Argument;
import dev.typedmx.api.programs.form.Tensor;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** An array of a draft, which can be passed to a call. */
record Value(int id, Tensor tensor) implements Supplier<Argument> {
  @Override
  public Argument get() {
    return Argument.array(id);
  }

  int[] shape() {
    return tensor.shape();
  }

  int rank() {
    return shape().length;
  }

  int size() {
    return tensor.size();
  }

  int extent(int axis) {
    return shape()[Math.floorMod(axis, rank())];
  }

  int[] shapeWith(int axis, int extent) {
    int[] shape = shape();
    shape[Math.floorMod(axis, shape.length)] = extent;
    return shape;
  }

  int[] shapeWithout(int axis) {
    int gone = Math.floorMod(axis, rank());
    return IntStream.range(0, rank()).filter(i -> i != gone).map(this::extent).toArray();
  }

  boolean isWithin(double low, double high) {
    return tensor.all(x -> Double.isNaN(x) || (x >= low && x <= high));
  }
}
