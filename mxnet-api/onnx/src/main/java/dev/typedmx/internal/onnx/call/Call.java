package dev.typedmx.internal.onnx.call;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.graph.Dtypes;
import dev.typedmx.internal.onnx.graph.OnnxGraph;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import dev.typedmx.internal.value.Layout;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A node that is to be translated. Its results are afterwards cast to the dtypes that MXNet gives.
 *
 * @param results for each sample, what MXNet makes of its first result; none if it cannot tell
 * @param with the words that the table passes to the translator
 */
public record Call(
    OnnxGraph graph,
    Parameters parameters,
    List<Operand> operands,
    List<Layout> results,
    List<String> with,
    Surroundings surroundings) {
  /** What a few translators need beyond their own node. */
  public interface Surroundings {
    /** Translates one of the node's subgraphs, whose variables take the arguments in turn. */
    List<Operand> subgraph(int index, List<Operand> arguments);

    /** The results of a node without inputs, which MXNet computes now. */
    List<Tensor> computed();

    /** The extents of the first result, where each is fixed or is that of a model's input. */
    List<Size> inferredSizes();
  }

  /** An input, in the dtype that it is computed with. */
  public Tensor input(int index) {
    Refusal.unless(index < operands.size(), "it lacks an input");
    Tensor tensor = operands.get(index).tensor();
    return tensor.cast(Dtypes.working(tensor.dtype()));
  }

  public List<Tensor> inputs() {
    return IntStream.range(0, operands.size()).mapToObj(this::input).toList();
  }

  /** An input, in the dtype that the result is computed in. */
  public Tensor promoted(int index) {
    return input(index).cast(dtype());
  }

  public List<Tensor> promoted() {
    return inputs().stream().map(input -> input.cast(dtype())).toList();
  }

  /** The dtype that the first result is computed in. */
  public DType dtype() {
    return Dtypes.working(result().dtype());
  }

  public int resultRank() {
    return result().shape().ndim();
  }

  /** An extent that something fixed settles, as the number of a layer's weights may. */
  public long settled(int input, int axis) {
    List<Long> extents = operands.get(input).extents(axis).stream().distinct().toList();
    Refusal.unless(extents.size() == 1, "axis " + axis + " of an input must not be free");
    return extents.get(0);
  }

  private Layout result() {
    Refusal.unless(!results.isEmpty(), "MXNet cannot infer the type of its result");
    return results.get(0);
  }
}
