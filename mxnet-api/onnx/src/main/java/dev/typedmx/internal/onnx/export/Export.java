package dev.typedmx.internal.onnx.export;

import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNull;

import dev.typedmx.ArrayType;
import dev.typedmx.Device;
import dev.typedmx.Extent;
import dev.typedmx.NDArray;
import dev.typedmx.internal.api.export.ModelView;
import dev.typedmx.internal.onnx.call.Operand;
import dev.typedmx.internal.onnx.export.Samples.Sample;
import dev.typedmx.internal.onnx.graph.ModelFile;
import dev.typedmx.internal.onnx.graph.OnnxGraph;
import dev.typedmx.internal.onnx.graph.Tensor;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Declares a model's inputs, parameters and outputs around its translated nodes. */
public final class Export {
  private final ModelView model;
  private final Map<String, ArrayType> types = new LinkedHashMap<>();
  private final List<Sample> samples;
  private final OnnxGraph graph = new OnnxGraph();
  private final Map<String, List<Extent>> declared = new HashMap<>();

  private Export(ModelView model, Map<String, String> texts) {
    this.model = model;
    if (!texts.keySet().containsAll(model.inputNames())
        || !texts.keySet().stream().allMatch(model.accepts())) {
      throw new IllegalArgumentException(
          "The model's inputs are %s, but there are types for %s"
              .formatted(model.inputNames(), texts.keySet()));
    }
    model.inputNames().forEach(name -> types.put(name, parse(name, texts)));
    samples = Samples.of(model, types);
  }

  /** See {@code Onnx.export}. */
  public static ModelFile of(ModelView model, Map<String, String> inputTypes) {
    return new Export(model, inputTypes).file();
  }

  /** Each {@code ?} gets a name of its own. */
  private static ArrayType parse(String input, Map<String, String> texts) {
    ArrayType type =
        ArrayType.parse(
            requireNonNull(texts.get(input), () -> "The type of " + input + " is null"));
    if (type.dtype().isEmpty() || type.extents().contains(Extent.Open.AXES)) {
      throw new IllegalArgumentException(
          "The type of %s needs a dtype and every axis, as float32[batch, 10] has, but is %s"
              .formatted(input, type));
    }
    List<Extent> extents = new ArrayList<>();
    for (Extent extent : type.extents()) {
      extents.add(
          extent == Extent.Open.AXIS ? new Extent.Named(input + "." + extents.size()) : extent);
    }
    return ArrayType.of(type.dtype().get(), extents);
  }

  private ModelFile file() {
    Map<String, Operand> variables = new LinkedHashMap<>();
    types.forEach((name, type) -> variables.put(name, input(name, type)));
    List<Operand> inputs = List.copyOf(variables.values());
    List<String> outputNames = model.outputNames().stream().map(graph::unique).toList();
    model
        .inspection()
        .arrays()
        .forEach((name, array) -> variables.put(name, parameter(name, array)));

    List<Operand> heads = new Walk(model.inspection(), graph, samples, inputs).whole(variables);
    List<Tensor> outputs = new ArrayList<>();
    for (Operand head : heads) {
      String name = outputNames.get(outputs.size());
      outputs.add(graph.copy(head.tensor(), name));
      declared.put(name, head.tensor().axes().stream().map(axis -> extent(head, axis)).toList());
    }
    return new ModelFile(graph, inputs.stream().map(Operand::tensor).toList(), outputs, declared);
  }

  private Operand input(String name, ArrayType type) {
    List<Long> extents = type.extents().stream().map(e -> e.value(Map.of()).orElse(-1)).toList();
    Tensor tensor = graph.input(name, type.dtype().orElseThrow(), extents);
    declared.put(tensor.name(), type.extents());
    return new Operand(
        tensor, samples.stream().map(s -> requireNonNull(s.inputs().get(name))).toList(), false);
  }

  private Operand parameter(String name, NDArray array) {
    Layout layout = Layout.dense(array.shape(), array.dtype(), Device.cpu());
    Tensor tensor = graph.store(name, array.dtype(), Walk.extents(layout), array::toRawBytes);
    return new Operand(tensor, nCopies(samples.size(), layout), false);
  }

  /** A number or an input's extent, if it was that in every sample. */
  private Extent extent(Operand output, int axis) {
    if (output.isSizedByValues()) {
      return Extent.Open.AXIS;
    }
    List<Long> found = output.extents(axis);
    return Stream.concat(
            Stream.of(new Extent.Fixed(found.get(0))),
            types.values().stream().flatMap(type -> type.extents().stream()))
        .filter(
            extent ->
                samples.stream()
                    .map(s -> extent.value(s.sizes()).orElseThrow())
                    .toList()
                    .equals(found))
        .findFirst()
        .orElse(Extent.Open.AXIS);
  }
}
