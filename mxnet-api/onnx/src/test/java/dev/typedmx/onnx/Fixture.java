package dev.typedmx.onnx;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.model.Symbol;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.registry.SymbolTypes;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphReader;
import dev.typedmx.internal.symbol.LossHeads;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Makes models with drawn weights, and compares their exports with them. */
abstract class Fixture {
  final MX mx = MX.open();
  final Random random = new Random(1);
  @TempDir Path folder;

  @AfterEach
  void close() {
    mx.close();
  }

  /** Between two bounds. */
  NDArray drawn(double low, double high, long... extents) {
    float[] values = new float[(int) Shape.of(extents).size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) random.nextDouble(low, high);
    }
    return mx.array(values, Shape.of(extents));
  }

  Model load(Symbol symbol, String heads, Map<String, NDArray> example) throws IOException {
    return load(Files.writeString(folder.resolve("net.json"), symbol.json(heads)), example);
  }

  /** Each variable that is no input gets values, in the shape that MXNet infers for it. */
  Model load(Path symbol, Map<String, NDArray> example) throws IOException {
    Graph noted =
        LossHeads.withoutLabels(GraphCheck.of(GraphReader.read(Files.readString(symbol))))
            .map(
                node ->
                    example.containsKey(node.name()) && node.isVariable()
                        ? node.with("__shape__", example.get(node.name()).shape().toString())
                            .with("__dtype__", "0")
                        : node);
    List<Entry> asked =
        new ArrayList<>(noted.variables().values().stream().map(Node::output).toList());
    asked.addAll(noted.heads());
    Iterator<Layout> layouts = SymbolTypes.ofOutputs(GraphWriter.json(new Graph(asked))).iterator();
    Map<String, NDArray> weights = new HashMap<>();
    for (String name : noted.variables().keySet()) {
      Shape shape = layouts.next().shape();
      if (!example.containsKey(name)) {
        weights.put(name, weight(name, shape));
      }
    }
    return mx.loadModel(symbol, weights);
  }

  NDArray weight(String name, Shape shape) {
    double bound = shape.ndim() < 2 ? 0.2 : Math.sqrt(3.0 * shape.get(0) / shape.size());
    return name.matches(".*(gamma|var)")
        ? drawn(0.5, 1, shape.toArray())
        : drawn(-bound, bound, shape.toArray());
  }

  Trial.Referee referee(Model model) {
    return (inputs, output, exported) -> false;
  }

  /** One export gives the model's own predictions for each of the examples. */
  void assertExports(Model model, Map<String, String> types, List<Map<String, NDArray>> examples)
      throws IOException {
    Tally tally = new Tally();
    new Trial(mx, model, folder, tally, referee(model)).compare("net", tally.free, types, examples);
    assertThat(tally.free.refusals).isEmpty();
    assertThat(tally.wrong).isEmpty();
  }
}
