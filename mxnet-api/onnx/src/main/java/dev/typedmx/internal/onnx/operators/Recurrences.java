package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNull;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Body;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.OnnxGraph;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recurrent layers. Their one vector has the matrices of all the layers, and then the biases. */
public final class Recurrences {
  private Recurrences() {}

  /**
   * The parameters of one layer in one direction. The bias is that of the data, then the state's.
   */
  private record Pass(
      Tensor fromData, Tensor fromState, @Nullable Tensor projection, Tensor bias) {}

  /** The table gives ONNX's operator, where its gates are among MXNet's, and any activation. */
  public static List<Tensor> rnn(Call c) {
    Parameters p = c.parameters();
    p.ignore("p", "state_outputs", "lstm_state_clip_nan", "use_sequence_length");
    long[] order = c.with().get(1).chars().mapToLong(digit -> digit - '0').toArray();
    long layers = p.integer("num_layers");
    int directions = p.flag("bidirectional", false) ? 2 : 1;
    long hidden = p.integer("state_size");
    long width = p.integer("projection_size", hidden);
    int states = c.with().get(0).equals("LSTM") ? 2 : 1;
    Weights matrices = new Weights(c.input(1), 0);
    Weights biases =
        new Weights(c.input(1), c.settled(1, 0) - 2 * layers * directions * order.length * hidden);

    Tensor data = c.input(0);
    List<List<Tensor>> results = new ArrayList<>();
    for (long layer = 0; layer < layers; layer++) {
      List<Pass> passes = new ArrayList<>();
      while (passes.size() < directions) {
        passes.add(
            new Pass(
                matrices.next(order, hidden, layer == 0 ? c.settled(0, 2) : directions * width),
                matrices.next(order, hidden, width),
                p.has("projection_size") ? matrices.next(new long[1], width, hidden) : null,
                Tensor.concat(
                        0, List.of(biases.next(order, hidden, 1), biases.next(order, hidden, 1)))
                    .flat()));
      }
      long first = layer * directions;
      List<Tensor> start =
          c.inputs().subList(2, 2 + states).stream()
              .map(all -> all.slice(0, first, first + directions))
              .toList();
      List<Tensor> result =
          p.has("projection_size")
              ? projected(c, data, passes, start)
              : layer(c, data, passes, start);
      results.add(result);
      data =
          result
              .get(0)
              .transpose(0, 2, 1, 3)
              .reshape(data.size(0), data.size(1), Size.of(directions * width));
    }
    List<Tensor> outputs = new ArrayList<>(List.of(data));
    IntStream.rangeClosed(1, states)
        .forEach(
            i -> outputs.add(Tensor.concat(0, results.stream().map(all -> all.get(i)).toList())));
    return outputs;
  }

  /** The outputs, with the axes time, direction, batch and width; and then the last states. */
  private static List<Tensor> layer(Call c, Tensor data, List<Pass> passes, List<Tensor> start) {
    String op = c.with().get(0);
    List<Argument> rest = new ArrayList<>();
    rest.add(Tensor.stack(0, passes.stream().map(Pass::fromData).toList()));
    rest.add(Tensor.stack(0, passes.stream().map(Pass::fromState).toList()));
    rest.add(Tensor.stack(0, passes.stream().map(Pass::bias).toList()));
    int lengths = 2 + start.size();
    rest.add(c.operands().size() > lengths ? c.input(lengths).cast(DType.INT32) : Argument.ABSENT);
    rest.addAll(start);
    rest.add(attribute("hidden_size", c.parameters().integer("state_size")));
    rest.add(attribute("direction", passes.size() == 2 ? "bidirectional" : "forward"));
    if (op.equals("GRU")) {
      rest.add(attribute("linear_before_reset", true));
    } else if (op.equals("RNN")) {
      rest.add(attribute("activations", nCopies(passes.size(), c.with().get(2))));
    }
    List<Tensor> results = data.applyAll(op, 1 + start.size(), rest.toArray(Argument[]::new));
    results.set(0, results.get(0).ofRank(4));
    return results;
  }

  /** The same for an LSTM with a projection, which ONNX has only as a loop. */
  private static List<Tensor> projected(
      Call c, Tensor data, List<Pass> passes, List<Tensor> start) {
    Refusal.unless(
        start.size() == 2 && c.operands().size() == 4,
        "a projection needs an LSTM without lengths");
    List<List<Tensor>> scans =
        IntStream.range(0, passes.size())
            .mapToObj(
                i -> scan(data, passes.get(i), start.get(0).at(0, i), start.get(1).at(0, i), i))
            .toList();
    return List.of(
        Tensor.stack(1, scans.stream().map(scan -> scan.get(2).ofRank(3)).toList()),
        Tensor.stack(0, scans.stream().map(scan -> scan.get(0)).toList()),
        Tensor.stack(0, scans.stream().map(scan -> scan.get(1)).toList()));
  }

  /** The last state, the last cell and all the states, for a direction of 0 or 1. */
  private static List<Tensor> scan(
      Tensor data, Pass pass, Tensor state, Tensor cell, long direction) {
    OnnxGraph graph = data.graph();
    Tensor bias = pass.bias.reshape(Size.of(2), Size.REST).reduce("ReduceSum", List.of(0), false);
    Tensor driven = data.apply("MatMul", pass.fromData.transpose(1, 0)).plus(bias);
    List<Tensor> step =
        Stream.generate(() -> graph.input("step", data.dtype(), List.of(-1L, -1L)))
            .limit(3)
            .toList();
    Body body =
        graph.body(
            step,
            () -> {
              List<Tensor> gates =
                  step.get(0)
                      .apply("MatMul", pass.fromState.transpose(1, 0))
                      .plus(step.get(2))
                      .applyAll("Split", 4, attribute("axis", 1), attribute("num_outputs", 4));
              Tensor kept =
                  Formula.of(
                      "Sigmoid(x) * Tanh(y) + Sigmoid(z) * u",
                      gates.get(0),
                      gates.get(3),
                      gates.get(2),
                      step.get(1));
              Tensor next =
                  Formula.of("Sigmoid(x) * Tanh(y)", gates.get(1), kept)
                      .apply("MatMul", requireNonNull(pass.projection).transpose(1, 0));
              return List.of(next, kept, next);
            });
    List<Argument.Attribute> attributes =
        List.of(
            new Argument.Attribute("body", body),
            new Argument.Attribute("num_scan_inputs", 1L),
            new Argument.Attribute("scan_input_directions", List.of(direction)),
            new Argument.Attribute("scan_output_directions", List.of(direction)));
    return graph
        .call("Scan", List.of(state.name(), cell.name(), driven.name()), attributes, 3)
        .stream()
        .map(name -> new Tensor(graph, name, data.dtype(), List.of(-1L, -1L)))
        .toList();
  }

  /** Cuts matrices from a vector. */
  private static final class Weights {
    private final Tensor all;
    private long start;

    Weights(Tensor all, long start) {
      this.all = all;
      this.start = start;
    }

    /** The next gates, each of some rows, put in this order. */
    Tensor next(long[] order, long rows, long columns) {
      long first = start;
      long gate = rows * columns;
      start += order.length * gate;
      List<Tensor> gates =
          Arrays.stream(order)
              .mapToObj(i -> all.slice(0, first + i * gate, first + (i + 1) * gate))
              .toList();
      return Tensor.concat(0, gates).reshape(Size.REST, Size.of(columns));
    }
  }
}
