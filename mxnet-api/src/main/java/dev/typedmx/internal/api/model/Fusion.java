package dev.typedmx.internal.api.model;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.layers.OneDnn;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.load.Environment;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** When oneDNN may merge a graph's operators, and whether it then computed the same. */
final class Fusion {
  static final boolean ENABLED =
      OneDnn.isEnabled() && !Environment.get("MXNET_SUBGRAPH_BACKEND", "").equalsIgnoreCase("NONE");
  // Folding a normalization into its weights changes results by about a millionth.
  private static final double TOLERANCE = 5e-5;

  private Fusion() {}

  /**
   * Whether a kernel may keep what it derives from these arrays, which no backward pass changes.
   */
  static boolean suits(Collection<NDArray> parameters) {
    return parameters.stream()
        .allMatch(
            array ->
                array.storageType() == StorageType.DENSE
                    && array.device().type() == Device.Type.CPU
                    && !array.hasGrad());
  }

  static boolean agree(StepScope s, List<NDArray> plain, List<NDArray> fused) {
    return plain.size() == fused.size()
        && IntStream.range(0, plain.size()).allMatch(i -> agree(s, plain.get(i), fused.get(i)));
  }

  private static boolean agree(StepScope s, NDArray plain, NDArray fused) {
    if (plain.dtype() != fused.dtype() || !plain.shape().equals(fused.shape())) {
      return false;
    }
    NDArray expected = s.np.cast(plain, DType.FLOAT64);
    NDArray error = s.np.subtract(s.np.cast(fused, DType.FLOAT64), expected);
    return plain.shape().size() == 0 || largest(s, error) <= TOLERANCE * largest(s, expected);
  }

  private static double largest(StepScope s, NDArray array) {
    return s.np.max(s.np.abs(array)).item();
  }
}
