package dev.typedmx.internal.api.inference;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.value.Layout;
import java.util.LinkedHashMap;
import java.util.Map;

/** Layouts as a dry run has them: dense, and on the CPU. */
final class Layouts {
  private Layouts() {}

  static Layout of(DType dtype, long... extents) {
    return Layout.dense(Shape.of(extents), dtype, Device.cpu());
  }

  static Map<String, Layout> of(Map<String, NDArray> arrays) {
    Map<String, Layout> layouts = new LinkedHashMap<>();
    arrays.forEach(
        (name, array) -> {
          Layout layout = NDArrays.layout(array);
          layouts.put(name, retyped(layout, layout.dtype()));
        });
    return layouts;
  }

  static Layout reshaped(Layout layout, long... extents) {
    return of(layout.dtype(), extents);
  }

  static Layout retyped(Layout layout, DType dtype) {
    return Layout.dense(layout.shape(), dtype, Device.cpu());
  }
}
