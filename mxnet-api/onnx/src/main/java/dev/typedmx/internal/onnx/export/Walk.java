package dev.typedmx.internal.onnx.export;

import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNull;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.api.inference.Inspection;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Operand;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.export.Samples.Sample;
import dev.typedmx.internal.onnx.graph.OnnxGraph;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.Node.Entry;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Translates each node in turn, and holds its results to the types that MXNet gives them. */
final class Walk {
  private final Inspection inspection;
  private final OnnxGraph graph;
  private final List<Sample> samples;
  private final List<Operand> modelInputs;
  private final List<String> refusals = new ArrayList<>();

  Walk(Inspection inspection, OnnxGraph graph, List<Sample> samples, List<Operand> modelInputs) {
    this.inspection = inspection;
    this.graph = graph;
    this.samples = samples;
    this.modelInputs = modelInputs;
  }

  /**
   * The model's outputs.
   *
   * @throws IllegalArgumentException that lists the nodes that were refused
   */
  List<Operand> whole(Map<String, Operand> variables) {
    List<Graph> settled = samples.stream().map(sample -> sample.settled().graph()).toList();
    List<Operand> heads =
        through(inspection.graph(), settled, node -> requireNonNull(variables.get(node.name())));
    if (!refusals.isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot export %s of the model to ONNX:\n  %s"
              .formatted(
                  refusals.size() == 1 ? "1 node" : refusals.size() + " nodes",
                  String.join("\n  ", refusals)));
    }
    return heads;
  }

  /** The heads, less those that a refused node leaves unknown. */
  private List<Operand> through(
      Graph source, List<Graph> settled, Function<Node, Operand> variables) {
    Map<Entry, Operand> operands = new HashMap<>();
    Set<Entry> used = source.uses().keySet();
    for (int position = 0; position < source.nodes().size(); position++) {
      Node node = source.nodes().get(position);
      if (node.isVariable()) {
        operands.put(node.output(), variables.apply(node));
        continue;
      }
      int at = position;
      try {
        if (operands.keySet().containsAll(node.inputs())) {
          List<Operand> inputs =
              node.inputs().stream().map(in -> requireNonNull(operands.get(in))).toList();
          new Visit(node, settled.stream().map(g -> g.nodes().get(at)).toList(), inputs)
              .translate(used, operands);
        } else {
          Translations.require(node);
        }
      } catch (Refusal | IllegalArgumentException | MXNetException e) {
        refusals.add(node + ": " + e.getMessage());
      }
    }
    return source.heads().stream().map(operands::get).filter(Objects::nonNull).toList();
  }

  static List<Long> extents(Layout layout) {
    return Arrays.stream(layout.shape().toArray()).boxed().toList();
  }

  /** One node, and the same as each sample settles it. */
  private final class Visit implements Call.Surroundings {
    private final Node node;
    private final List<Node> settled;
    private final List<Operand> inputs;
    private final List<Operand> expected = new ArrayList<>();

    Visit(Node node, List<Node> settled, List<Operand> inputs) {
      this.node = node;
      this.settled = settled;
      this.inputs = inputs;
    }

    void translate(Set<Entry> used, Map<Entry, Operand> operands) {
      if (node.subgraphs().isEmpty()) {
        infer();
        // If this node is refused, these still let the nodes after it be judged.
        IntStream.range(0, expected.size())
            .forEach(i -> operands.put(new Entry(node, i), expected.get(i)));
      }
      graph.enterLayer(node.name());
      List<Layout> first = expected.isEmpty() ? List.of() : expected.get(0).samples();
      List<?> results =
          Translations.apply(
              node,
              words ->
                  new Call(graph, new Parameters(node.parameters()), inputs, first, words, this));
      for (Entry output : node.outputs()) {
        if (used.contains(output)) {
          Refusal.unless(
              output.index() < results.size(),
              "there is no translation for its output " + output.name());
          Object result = results.get(output.index());
          operands.put(
              output,
              result instanceof Tensor tensor
                  ? held(tensor, expected.get(output.index()))
                  : (Operand) result);
        }
      }
    }

    private void infer() {
      List<List<Layout>> bySample = new ArrayList<>();
      boolean byValues = inputs.stream().anyMatch(Operand::isSizedByValues);
      for (int i = 0; i < samples.size(); i++) {
        int sample = i;
        List<Layout> given = inputs.stream().map(input -> input.samples().get(sample)).toList();
        Optional<List<Layout>> inferred = inspection.inferred(settled.get(i), given);
        byValues |= inferred.isEmpty();
        bySample.add(
            Optional.ofNullable(samples.get(i).settled().observed().get(settled.get(i)))
                .or(() -> inferred)
                .orElseThrow(() -> new Refusal("MXNet cannot infer the type of its result")));
      }
      boolean fixed = !byValues && inputs.stream().allMatch(Operand::isFixed);
      for (int i = 0; i < bySample.get(0).size(); i++) {
        int output = i;
        List<Layout> layouts = bySample.stream().map(all -> all.get(output)).toList();
        Layout first = layouts.get(0);
        Refusal.unless(
            layouts.stream().allMatch(layout -> layout.shape().ndim() == first.shape().ndim()),
            "how many axes it gives depends on the size of a free axis");
        List<Long> extents =
            fixed && layouts.stream().allMatch(first::equals)
                ? extents(first)
                : nCopies(first.shape().ndim(), -1L);
        expected.add(new Operand(graph.input("", first.dtype(), extents), layouts, byValues));
      }
    }

    private Operand held(Tensor result, Operand like) {
      int rank = like.tensor().rank();
      // The classic operators give a number one axis.
      Tensor shaped = result.rank() == 0 && rank == 1 ? result.unsqueeze(0) : result;
      Refusal.unless(
          shaped.rank() == rank,
          "MXNet gives it " + rank + " axes, and the translation " + shaped.rank());
      return new Operand(
          shaped.cast(like.tensor().dtype()).withExtents(like.tensor().extents()),
          like.samples(),
          like.isSizedByValues());
    }

    @Override
    public List<Operand> subgraph(int index, List<Operand> arguments) {
      Graph inside = node.subgraphs().get(index);
      Iterator<Operand> next = arguments.iterator();
      List<Operand> heads =
          through(inside, nCopies(samples.size(), inside), variable -> next.next());
      Refusal.unless(heads.size() == inside.heads().size(), "a node inside it is refused");
      graph.enterLayer(node.name());
      return heads;
    }

    @Override
    public List<Tensor> computed() {
      Refusal.unless(
          inputs.isEmpty() && expected.get(0).isFixed(), "its size depends on a free axis");
      Tensor like = expected.get(0).tensor();
      byte[] bytes = inspection.computed(settled.get(0));
      return List.of(graph.store(node.name(), like.dtype(), like.extents(), () -> bytes));
    }

    @Override
    public List<Size> inferredSizes() {
      Operand result = expected.get(0);
      return result.tensor().axes().stream().map(axis -> size(result.extents(axis))).toList();
    }

    private Size size(List<Long> found) {
      if (found.stream().allMatch(found.get(0)::equals)) {
        return Size.of(found.get(0));
      }
      for (Operand input : modelInputs) {
        for (int axis : input.tensor().axes()) {
          if (input.extents(axis).equals(found)) {
            return input.tensor().size(axis);
          }
        }
      }
      throw new Refusal("it leaves to inference an extent that no input has");
    }
  }
}
