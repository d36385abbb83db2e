package dev.typedmx.internal.api.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.internal.api.arrays.ArrayFiles;
import dev.typedmx.internal.api.files.DraftFile;
import dev.typedmx.internal.api.graph.GraphCheck;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.GraphReader;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The two stored forms of a network: Python's pair of files, and Java's serial form. */
public final class Storage {
  private static final int SERIAL_VERSION = 1;

  private Storage() {}

  /** Writes both files in full before either takes its place. */
  public static void export(Network network, Path prefix, int epoch) throws IOException {
    if (epoch < 0) {
      throw new IllegalArgumentException("The epoch cannot be negative, but is " + epoch);
    }
    Path stem = prefix.getFileName();
    if (stem == null || stem.toString().isEmpty()) {
      throw new IllegalArgumentException("The prefix needs a name, as in models/net: " + prefix);
    }
    Path symbol = prefix.resolveSibling(stem + "-symbol.json");
    Path parameters =
        prefix.resolveSibling(String.format(Locale.ROOT, "%s-%04d.params", stem, epoch));
    try (Scope mx = StepScope.open(Device.cpu());
        DraftFile graph = new DraftFile(symbol);
        DraftFile arrays = new DraftFile(parameters)) {
      // Gluon cannot import a graph that has labels.
      graph.out().write(GraphWriter.json(network.served).getBytes(UTF_8));
      graph.out().close();
      ArrayFiles.save(mx, arrays.out(), prefixed(network), ArrayFormat.PARAMS);
      arrays.out().close();
      arrays.commit();
      graph.commit();
    }
  }

  /** Writes a version, the graph, the names of the inputs, and then the arrays as a params file. */
  public static void write(Network network, ObjectOutputStream out) throws IOException {
    out.writeInt(SERIAL_VERSION);
    out.writeObject(GraphWriter.json(network.graph));
    out.writeObject(network.inputNames().toArray(String[]::new));
    out.writeObject(network.spare.toArray(String[]::new));
    try (Scope mx = StepScope.open(Device.cpu())) {
      ArrayFiles.save(mx, out, prefixed(network), ArrayFormat.PARAMS);
    }
  }

  /** Reads what {@link #write} wrote, and checks it as a file is. The scope owns the arrays. */
  public static Network read(Scope mx, ObjectInputStream in)
      throws IOException, ClassNotFoundException {
    int version = in.readInt();
    if (version != SERIAL_VERSION) {
      throw new InvalidObjectException(
          "The model is in version %s of its serial form, and this TypedMX reads version %s"
              .formatted(version, SERIAL_VERSION));
    }
    if (!(in.readObject() instanceof String json)) {
      throw new InvalidObjectException("The model has no graph");
    }
    Graph graph = GraphCheck.of(GraphReader.read(json));
    List<String> inputs = names(in);
    List<String> spare = names(in);
    return new Network(graph, ParameterBinding.of(graph, ArrayFiles.load(mx, in)), inputs, spare);
  }

  private static List<String> names(ObjectInputStream in)
      throws IOException, ClassNotFoundException {
    if (in.readObject() instanceof String[] names && !Arrays.asList(names).contains(null)) {
      return List.of(names);
    }
    throw new InvalidObjectException("The model has no names for its inputs");
  }

  private static Map<String, NDArray> prefixed(Network network) {
    network.checkArraysOpen();
    Map<String, NDArray> named = new LinkedHashMap<>();
    network.arrays.forEach(
        (name, array) ->
            named.put((network.auxiliary.contains(name) ? "aux:" : "arg:") + name, array));
    return named;
  }
}
