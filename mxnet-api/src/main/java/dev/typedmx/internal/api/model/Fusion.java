package dev.typedmx.internal.api.model;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.StorageType;
import dev.typedmx.api.MX;
import dev.typedmx.internal.Settings;
import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.Node;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** When oneDNN may merge a graph's operators, and whether it then computed the same. */
final class Fusion {
  private static final boolean ENABLED =
      !Settings.get("MXNET_" + ApiLine.LINE.oneDnnName() + "_ENABLED", "1").matches("(?i)0|false")
          && !Settings.get("MXNET_SUBGRAPH_BACKEND", "").equalsIgnoreCase("NONE");
  private static final Set<String> LAYERS = Set.of("Convolution", "FullyConnected", "BatchNorm");
  // The passes visit the whole graph for each layer that they fuse.
  private static final int MAX_NODES = 10_000;
  // Folding a normalization into its weights changes results by about a millionth.
  private static final double TOLERANCE = 5e-5;

  private Fusion() {}

  /** The graph to give to the library's passes, if there is enough to gain and it is safe. */
  static Optional<Graph> candidate(Graph graph, Set<String> parameters) {
    Set<Node> varying = graph.downstreamOf(name -> !parameters.contains(name));
    boolean gains = false;
    for (Node node : graph.nodes()) {
      // A fused layer keeps the weights of its first run.
      if (LAYERS.contains(node.op())
          && node.inputs().stream().skip(1).anyMatch(input -> varying.contains(input.node()))) {
        return Optional.empty();
      }
      gains |= node.op().equals("BatchNorm") && takes(node, Set.of("Convolution"));
    }
    // The passes would fuse a sum that broadcasts, and overrun memory. This one refuses it.
    return ENABLED && gains && graph.nodes().size() <= MAX_NODES
        ? Optional.of(
            graph.map(
                node ->
                    node.op().equals("_npi_add") && takes(node, LAYERS)
                        ? node.withOp("elemwise_add")
                        : node))
        : Optional.empty();
  }

  private static boolean takes(Node node, Set<String> operators) {
    return node.inputs().stream().anyMatch(input -> operators.contains(input.node().op()));
  }

  /** Whether the fused kernels take these arrays, and no backward pass can change them unseen. */
  static boolean suits(Collection<NDArray> parameters) {
    return parameters.stream()
        .allMatch(
            array ->
                array.dtype() == DType.FLOAT32
                    && array.storageType() == StorageType.DENSE
                    && array.device().type() == Device.Type.CPU
                    && !array.hasGrad());
  }

  static boolean agree(MX mx, List<NDArray> plain, List<NDArray> fused) {
    return plain.size() == fused.size()
        && IntStream.range(0, plain.size()).allMatch(i -> agree(mx, plain.get(i), fused.get(i)));
  }

  private static boolean agree(MX mx, NDArray plain, NDArray fused) {
    if (plain.dtype() != fused.dtype() || !plain.shape().equals(fused.shape())) {
      return false;
    }
    NDArray expected = mx.np().cast(plain, DType.FLOAT64);
    NDArray error = mx.np().subtract(mx.np().cast(fused, DType.FLOAT64), expected);
    return plain.shape().size() == 0 || largest(mx, error) <= TOLERANCE * largest(mx, expected);
  }

  private static double largest(MX mx, NDArray array) {
    return mx.np().max(mx.np().abs(array)).item();
  }
}
