package dev.typedmx.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.internal.Bridge;
import dev.typedmx.internal.Owner;
import dev.typedmx.internal.api.files.InputFile;
import dev.typedmx.internal.api.graph.Graph;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.graph.GraphException;
import dev.typedmx.internal.api.graph.GraphReader;
import dev.typedmx.internal.api.model.Network;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The ways in which {@link MX} loads a {@link Model}. */
final class Models {
  private Models() {}

  static Model load(MX mx, Path symbol, Path parameters) throws IOException {
    Graph graph = read(mx, symbol);
    try (MX loading = mx.child()) {
      return bind(mx, graph, loading.load(parameters), true, symbol + " with " + parameters);
    }
  }

  static Model load(MX mx, InputStream symbol, InputStream parameters) throws IOException {
    requireNonNull(symbol, "The graph's stream is null, as that of a missing resource is");
    Graph graph = read(mx, symbol, "the graph's stream");
    try (MX loading = mx.child()) {
      return bind(mx, graph, loading.load(parameters), true, "the model");
    }
  }

  static Model load(MX mx, Path symbol, Map<String, NDArray> parameters) throws IOException {
    requireNonNull(parameters, "parameters");
    return bind(mx, read(mx, symbol), parameters, false, symbol.toString());
  }

  private static Graph read(MX mx, Path symbol) throws IOException {
    if (!Files.exists(symbol) || Files.isDirectory(symbol)) {
      InputFile.check(symbol);
    }
    try (InputStream in = Files.newInputStream(symbol)) {
      return read(mx, in, symbol.toString());
    }
  }

  private static Graph read(MX mx, InputStream symbol, String source) throws IOException {
    owner(mx).checkOpen();
    try {
      return GraphCheck.of(GraphReader.read(symbol));
    } catch (GraphException e) {
      throw refusal(source, e);
    }
  }

  private static Model bind(
      MX mx, Graph graph, Map<String, NDArray> saved, boolean owned, String source)
      throws IOException {
    try {
      Network network = Network.of(graph, saved);
      return new Model(owner(mx), network, owned ? network.arrays() : List.of());
    } catch (GraphException | MXNetException e) {
      throw refusal(source, e);
    }
  }

  private static IOException refusal(String source, Exception cause) {
    return new IOException("Cannot load " + source + ": " + cause.getMessage(), cause);
  }

  private static Owner owner(MX mx) {
    return Bridge.get().owner(mx);
  }
}
