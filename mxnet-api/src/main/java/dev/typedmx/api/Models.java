package dev.typedmx.api;

import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.arrays.ArrayFiles;
import dev.typedmx.internal.api.files.InputFile;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.model.Network;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphException;
import dev.typedmx.internal.symbol.GraphReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The ways in which {@code MX} loads a {@link Model}. */
final class Models {
  private Models() {}

  static Model load(Scope mx, Path symbol, Path parameters) throws IOException {
    Graph graph = read(mx, symbol);
    try (StepScope loading = StepScope.inside(mx, mx.device())) {
      return bind(
          mx, graph, ArrayFiles.load(loading, parameters), true, symbol + " with " + parameters);
    }
  }

  static Model load(Scope mx, InputStream symbol, InputStream parameters) throws IOException {
    requireNonNull(symbol, "The graph's stream is null, as that of a missing resource is");
    Graph graph = read(mx, symbol, "the graph's stream");
    try (StepScope loading = StepScope.inside(mx, mx.device())) {
      return bind(mx, graph, ArrayFiles.load(loading, parameters), true, "the model");
    }
  }

  static Model load(Scope mx, Path symbol, Map<String, NDArray> parameters) throws IOException {
    requireNonNull(parameters, "parameters");
    return bind(mx, read(mx, symbol), parameters, false, symbol.toString());
  }

  private static Graph read(Scope mx, Path symbol) throws IOException {
    if (!Files.exists(symbol) || Files.isDirectory(symbol)) {
      InputFile.check(symbol);
    }
    try (InputStream in = Files.newInputStream(symbol)) {
      return read(mx, in, symbol.toString());
    }
  }

  private static Graph read(Scope mx, InputStream symbol, String source) throws IOException {
    owner(mx).checkOpen();
    try {
      return GraphCheck.of(GraphReader.read(symbol));
    } catch (GraphException e) {
      throw refusal(source, e);
    }
  }

  private static Model bind(
      Scope mx, Graph graph, Map<String, NDArray> saved, boolean owned, String source)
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

  private static Owner owner(Scope mx) {
    return Scopes.owner(mx);
  }
}
