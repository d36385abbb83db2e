package dev.typedmx.internal.onnx.graph;

import com.google.protobuf.CodedOutputStream;
import dev.typedmx.Extent;
import dev.typedmx.internal.onnx.graph.Argument.Attribute;
import dev.typedmx.internal.onnx.graph.Body.Step;
import dev.typedmx.internal.onnx.graph.OnnxGraph.Stored;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A graph as ONNX's ModelProto. The numbers are those of the fields in the standard's schema. */
public final class ModelFile {
  private static final int IR_VERSION = 8;
  private static final int OPSET = 18;

  private final Map<String, List<Extent>> declared;
  private final Message model;

  /**
   * Lays out a model.
   *
   * @param declared the extents of the inputs and outputs, by name
   * @throws IllegalArgumentException if it is too large for a file
   */
  public ModelFile(
      OnnxGraph graph,
      List<Tensor> inputs,
      List<Tensor> outputs,
      Map<String, List<Extent>> declared) {
    this.declared = declared;
    Set<String> needed = new HashSet<>();
    Message whole = graph(graph.whole(inputs, outputs).pruned(needed));
    graph.stored.stream()
        .filter(array -> needed.contains(array.tensor().name()))
        .forEach(array -> whole.add(5, tensor(array)));
    model =
        new Message()
            .add(1, IR_VERSION)
            .add(2, "TypedMX")
            .add(7, whole)
            .add(8, new Message().add(1, "").add(2, OPSET));
    if (model.size() >= Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "The model needs " + model.size() + " bytes, and an ONNX file holds less than 2 GiB");
    }
  }

  public void write(OutputStream stream) throws IOException {
    CodedOutputStream out = CodedOutputStream.newInstance(stream);
    model.write(out);
    out.flush();
  }

  private Message graph(Body body) {
    Message graph = new Message().add(2, "graph");
    body.steps().forEach(step -> graph.add(1, node(step)));
    body.inputs().forEach(input -> graph.add(11, valueInfo(input)));
    body.outputs().forEach(output -> graph.add(12, valueInfo(output)));
    return graph;
  }

  private Message node(Step step) {
    Message node = new Message().add(3, step.outputs().get(0)).add(4, step.op());
    step.inputs().forEach(name -> node.add(1, name));
    step.outputs().forEach(name -> node.add(2, name));
    step.attributes().forEach(attribute -> node.add(5, attribute(attribute)));
    return node;
  }

  /** Field 20 says which of the others holds the value. */
  private Message attribute(Attribute attribute) {
    Message message = new Message().add(1, attribute.name());
    Object value = attribute.value();
    if (value instanceof Float real) {
      return message.add(2, (float) real).add(20, 1);
    } else if (value instanceof Long number) {
      return message.add(3, (long) number).add(20, 2);
    } else if (value instanceof String text) {
      return message.add(4, text).add(20, 3);
    } else if (value instanceof Body body) {
      return message.add(6, graph(body)).add(20, 5);
    }
    List<?> values = (List<?>) value;
    if (!values.isEmpty() && values.get(0) instanceof String) {
      values.forEach(text -> message.add(9, (String) text));
      return message.add(20, 8);
    }
    values.forEach(number -> message.add(8, (long) (Long) number));
    return message.add(20, 7);
  }

  private static Message tensor(Stored array) {
    Message tensor = new Message();
    array.tensor().extents().forEach(extent -> tensor.add(1, (long) extent));
    return tensor
        .add(2, Dtypes.code(array.tensor().dtype()))
        .add(8, array.tensor().name())
        .add(9, array.byteCount(), array.bytes());
  }

  private Message valueInfo(Tensor value) {
    List<Extent> extents = declared.get(value.name());
    Message shape = new Message();
    for (int axis = 0; axis < value.rank(); axis++) {
      Extent extent = extents == null ? Extent.Open.AXIS : extents.get(axis);
      Message dimension = new Message();
      if (extent instanceof Extent.Fixed fixed) {
        dimension.add(1, fixed.size());
      } else if (extent != Extent.Open.AXIS) {
        dimension.add(2, extent.toString());
      }
      shape.add(1, dimension);
    }
    Message type = new Message().add(1, Dtypes.code(value.dtype())).add(2, shape);
    return new Message().add(1, value.name()).add(2, new Message().add(1, type));
  }
}
