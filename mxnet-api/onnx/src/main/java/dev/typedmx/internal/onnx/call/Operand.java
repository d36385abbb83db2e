package dev.typedmx.internal.onnx.call;

import dev.typedmx.internal.onnx.graph.Tensor;
import dev.typedmx.internal.value.Layout;
import java.util.List;

/**
 * One array of a model.
 *
 * @param samples what MXNet makes of it, at each of the sizes that the free axes are tried with
 * @param isSizedByValues whether its shape depends on values, so that the samples are only examples
 */
public record Operand(Tensor tensor, List<Layout> samples, boolean isSizedByValues) {
  /** Whether its shape is the same in every run, and not just in those that were tried. */
  public boolean isFixed() {
    return !tensor.extents().contains(-1L);
  }

  /** The extents that an axis has in the samples. */
  public List<Long> extents(int axis) {
    return samples.stream().map(sample -> sample.shape().get(axis)).toList();
  }
}
