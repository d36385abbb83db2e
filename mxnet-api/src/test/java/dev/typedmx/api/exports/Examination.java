package dev.typedmx.api.exports;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.exports.Verdict.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Runs one export by every route that a user has, and compares each result with Python's. */
final class Examination {
  /** Enough for a plan to be made, tried and used. */
  private static final int PREDICTIONS = 7;

  private static final Pattern NO_GRADIENT = Pattern.compile("\\bno gradient\\b");

  private final Export export;
  private final Consumer<String> progress;
  private String route = "";
  private double inputTolerance;

  private static final class Disagreement extends Exception {
    private static final long serialVersionUID = 1;

    Disagreement(String words) {
      super(words);
    }
  }

  /** Progress is told each route before it is taken. */
  Examination(Export export, Consumer<String> progress) {
    this.export = export;
    this.progress = progress;
  }

  Verdict verdict() {
    try (MX mx = MX.open()) {
      begin("load");
      Model model;
      try {
        model = mx.loadModel(export.file("-symbol.json"), export.file(".params"));
      } catch (IOException refusal) {
        return new Verdict(Kind.REFUSED, String.valueOf(refusal.getMessage()));
      }
      examine(mx, model);
      return new Verdict(Kind.RIGHT, "");
    } catch (Disagreement e) {
      return new Verdict(Kind.WRONG, route + ": " + e.getMessage());
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      return new Verdict(Kind.FAILED, route + ": " + e);
    }
  }

  private void examine(MX mx, Model model)
      throws IOException, ClassNotFoundException, Disagreement {
    Map<String, NDArray> inputs = mx.load(export.file("-in.npz"));
    List<NDArray> expected = List.copyOf(mx.load(export.file("-out.npz")).values());
    inputTolerance =
        inputs.values().stream().mapToDouble(a -> tolerance(a.dtype())).max().orElse(0);
    for (int i = 1; i <= PREDICTIONS; i++) {
      begin("predict " + i);
      compare(model.predict(mx, inputs), expected);
    }
    begin("export");
    Model reloaded = reloaded(mx, model);
    // An export has no labels.
    Map<String, NDArray> unlabelled = new HashMap<>(inputs);
    unlabelled.keySet().retainAll(reloaded.inputNames());
    compare(reloaded.predict(mx, unlabelled), expected);
    begin("serialize");
    try (Model copy = serialized(model)) {
      compare(copy.predict(mx, inputs), expected);
    }
    // Each forward has a model of its own, since an optimizer's operator overwrites its state.
    begin("forward");
    compare(reloaded.forward(mx, unlabelled), expected);
    // Only then does a graph with convolutions go call by call.
    begin("recorded forward");
    inputs.values().stream().filter(a -> a.dtype().isFloatingPoint()).forEach(NDArray::attachGrad);
    try (MX recording = mx.recording(false)) {
      compare(model.forward(recording, inputs), expected);
    } catch (IllegalArgumentException | IllegalStateException refusal) {
      if (!NO_GRADIENT.matcher(String.valueOf(refusal.getMessage())).find()) {
        throw refusal;
      }
    }
  }

  private Model reloaded(MX mx, Model model) throws IOException {
    Path stem = export.file("-again" + ProcessHandle.current().pid());
    model.export(stem, 0);
    Path graph = Path.of(stem + "-symbol.json");
    Path parameters = Path.of(stem + "-0000.params");
    try {
      return mx.loadModel(graph, parameters);
    } finally {
      Files.delete(graph);
      Files.delete(parameters);
    }
  }

  private void begin(String next) {
    route = next;
    progress.accept(next);
  }

  private static Model serialized(Model model) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(model);
    }
    return (Model)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  private void compare(List<NDArray> actual, List<NDArray> expected) throws Disagreement {
    if (!types(actual).equals(types(expected))) {
      throw new Disagreement(types(actual) + ", but Python has " + types(expected));
    }
    for (int i = 0; i < actual.size(); i++) {
      double[] values = actual.get(i).toDoubleArray();
      double[] wanted = expected.get(i).toDoubleArray();
      double largest =
          Arrays.stream(wanted).filter(Double::isFinite).map(Math::abs).max().orElse(0);
      double own = tolerance(expected.get(i).dtype());
      double tolerance = own == 0 ? 0 : Math.max(own, inputTolerance);
      for (int at = 0; at < values.length && !export.random(); at++) {
        double slack = tolerance * (Math.min(largest, 1) + Math.abs(wanted[at])) + tolerance / 100;
        if (Double.compare(values[at], wanted[at]) != 0
            && !(Double.isFinite(slack) && Math.abs(values[at] - wanted[at]) <= slack)) {
          throw new Disagreement(
              "output %s has %s at %s, but Python has %s".formatted(i, values[at], at, wanted[at]));
        }
      }
    }
  }

  private static double tolerance(DType dtype) {
    return switch (dtype) {
      case FLOAT16 -> 1e-2;
      case FLOAT32 -> 1e-4;
      case FLOAT64 -> 1e-7;
      default -> 0;
    };
  }

  private static List<String> types(List<NDArray> arrays) {
    return arrays.stream().map(array -> array.dtype().numpyName() + array.shape()).toList();
  }
}
