package dev.typedmx.internal.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.model.Symbol;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.lowering.FusedConvolutions;
import dev.typedmx.internal.edge.Dispatch;
import dev.typedmx.internal.graph.CachedOp;
import dev.typedmx.internal.graph.NativeGraph;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A model hides a fused variant that fails, by predicting more slowly without it. */
final class GraphVariantsTest {
  private static final String BLOCK =
      """
      {"nodes": [
        {"op": "null", "name": "data", "inputs": []},
        {"op": "null", "name": "w", "inputs": []},
        {"op": "Convolution", "name": "a", "inputs": [[0, 0, 0], [1, 0, 0]],
         "attrs": {"kernel": "(1,1)", "num_filter": "16", "no_bias": "True"}},
        {"op": "Convolution", "name": "b", "inputs": [[2, 0, 0], [1, 0, 0]],
         "attrs": {"kernel": "(1,1)", "num_filter": "16", "no_bias": "True"}},
        {"op": "_npi_add", "name": "sum", "inputs": [[2, 0, 0], [3, 0, 0]]},
        {"op": "relu", "name": "y", "inputs": [[4, 0, 0]]}],
       "heads": [[5, 0, 0]], "attrs": {"mxnet_version": ["int", 10900]}}
      """;

  @Test
  void aStrideMovesUpToWhereNoOtherLayerNeedsEveryPixel() throws IOException {
    String[] window = {"kernel", "(3,3)", "pad", "(1,1)", "num_filter", "1", "no_bias", "True"};
    String[] sampling = {
      "kernel", "(1,1)", "stride", "(2,3)", "num_filter", "1", "no_bias", "True"
    };
    Symbol net =
        new Symbol()
            .op("Convolution", "shared", "data w", window)
            .op("Convolution", "branch", "shared w", window)
            .op("elemwise_add", "sum", "branch shared")
            .op("Convolution", "y", "sum v", sampling);

    assertThat(strides(net.json("y")))
        .containsExactly("branch", "(2,3)", "shared_thin", "(2,3)", "y", "(1,1)");
    assertThat(strides(net.json("y sum"))).containsExactly("y", "(2,3)");
  }

  /** By layer, in the fused graph. */
  private static Map<String, String> strides(String json) throws IOException {
    Graph graph = GraphCheck.of(GraphReader.read(json));
    return FusedConvolutions.of(graph, Set.of("w", "v")).orElseThrow().nodes().stream()
        .flatMap(
            n -> n.subgraphs().isEmpty() ? Stream.of(n) : n.subgraphs().get(0).nodes().stream())
        .filter(n -> n.attributes().containsKey("stride"))
        .collect(Collectors.toMap(n -> n.name(), n -> n.attributes().get("stride")));
  }

  @Test
  void aResidualBlockFusesIntoTwoOperatorsThatRun() throws IOException {
    try (MX mx = MX.open()) {
      Map<String, NDArray> weights = Map.of("w", mx.np().ones(Shape.of(16, 16, 1, 1)));
      Network network = Network.of(GraphCheck.of(GraphReader.read(BLOCK)), weights);
      GraphVariants.Variant fused =
          GraphVariants.of(
                  network,
                  Set.copyOf(
                      network.served.nodes().stream().filter(n -> n.name().equals("sum")).toList()))
              .fused();
      Map<String, NDArray> inputs = Map.of("data", mx.np().ones(Shape.of(1, 16, 2, 2)));

      assertThat(
              GraphReader.read(fused.json()).graph().nodes().stream()
                  .filter(n -> !n.subgraphs().isEmpty())
                  .map(n -> n.name()))
          .containsExactly("a", "y");
      NativeGraph compiler = NativeGraph.of(fused.json());
      try {
        CachedOp op = compiler.compileStatic(fused.json(), fused.weights(), weights.keySet());
        List<NDArray> outputs =
            Dispatch.graph(mx, op, "fused", network.operands(op.inputNames(), inputs));

        assertThat(outputs.get(0).toFloatArray()[63]).isEqualTo(16f + 256f);
        assertThat(outputs.get(1).item()).isEqualTo(1.0);
      } finally {
        compiler.close();
      }
    }
  }
}
