package dev.typedmx.api.sizes;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.programs.form.Tensor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Some axes of some inputs, which have one extent, and are to change together. */
public record Resizing(Map<String, NDArray> inputs, long extent, List<Axis> axes) {
  /** An axis of an input, counted from the start and from the end. */
  public record Axis(String input, int index, int back, long extent) {}

  /** Every axis that has an extent. */
  public static Resizing of(Map<String, NDArray> inputs, long extent) {
    return new Resizing(
        inputs, extent, axesOf(inputs).stream().filter(axis -> axis.extent == extent).toList());
  }

  /** Each axis alone, with those of its extent at the same place, and with all of its extent. */
  static Set<Resizing> choices(Map<String, NDArray> inputs) {
    List<BiPredicate<Axis, Axis>> ties =
        List.of(
            Axis::equals, (a, b) -> a.back == b.back, (a, b) -> a.index == b.index, (a, b) -> true);
    Set<Resizing> choices = new LinkedHashSet<>();
    for (Axis axis : axesOf(inputs)) {
      List<Axis> alike = of(inputs, axis.extent).axes;
      for (BiPredicate<Axis, Axis> tie : ties) {
        choices.add(
            new Resizing(
                inputs, axis.extent, alike.stream().filter(a -> tie.test(axis, a)).toList()));
      }
    }
    return choices;
  }

  private static List<Axis> axesOf(Map<String, NDArray> inputs) {
    List<Axis> axes = new ArrayList<>();
    inputs.forEach(
        (name, array) -> {
          long[] extents = array.shape().toArray();
          for (int i = 0; i < extents.length; i++) {
            axes.add(new Axis(name, i, i - extents.length, extents[i]));
          }
        });
    return axes;
  }

  /**
   * The elements repeat along the axes that grow. Fractions move a little, so that they do not tie.
   */
  public Map<String, NDArray> to(MX mx, long size) {
    Map<String, NDArray> resized = new LinkedHashMap<>();
    inputs.forEach(
        (name, array) -> {
          int[] shape = Tensor.extentsOf(array);
          axes.stream().filter(a -> a.input.equals(name)).forEach(a -> shape[a.index] = (int) size);
          resized.put(name, repeated(mx, array, shape));
        });
    return resized;
  }

  private static NDArray repeated(MX mx, NDArray array, int[] shape) {
    int[] old = Tensor.extentsOf(array);
    int[] sources =
        IntStream.range(0, Tensor.sizeOf(shape)).map(i -> source(i, shape, old)).toArray();
    if (!array.dtype().isFloatingPoint()) {
      byte[] bytes = array.toRawBytes();
      int width = array.dtype().byteSize();
      ByteBuffer chosen = ByteBuffer.allocate(width * sources.length);
      Arrays.stream(sources).forEach(i -> chosen.put(bytes, i * width, width));
      return mx.fromRawBytes(
          chosen.flip(), Shape.of(Arrays.stream(shape).asLongStream().toArray()), array.dtype());
    }
    Tensor given = Tensor.read(array);
    boolean whole = given.all(x -> x == Math.rint(x));
    int[] uses = new int[given.size()];
    double[] values =
        Arrays.stream(sources)
            .mapToDouble(i -> given.reals()[i] * (whole ? 1 : 1 - uses[i]++ / 256.0))
            .toArray();
    return Tensor.of(given.dtype(), shape, values).toArray(mx);
  }

  private static int source(int position, int[] shape, int[] old) {
    int source = 0;
    for (int axis = old.length - 1, stride = 1, rest = position; axis >= 0; axis--) {
      source += rest % shape[axis] % old[axis] * stride;
      stride *= old[axis];
      rest /= shape[axis];
    }
    return source;
  }
}
