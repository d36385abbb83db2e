package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** The operators on sequences of given lengths. */
public final class Sequences {
  private Sequences() {}

  public static Tensor mask(Call c) {
    Tensor data = c.input(0);
    int time = timeAxis(c);
    Tensor value = data.like(c.parameters().single("value", 0));
    return c.operands().size() == 1
        ? data
        : data.positions(time).apply("Less", lengths(c, time)).choose(data, value);
  }

  public static Tensor last(Call c) {
    Tensor data = c.input(0);
    int time = timeAxis(c);
    if (c.operands().size() == 1) {
      return data.at(time, -1);
    }
    Tensor positions =
        Formula.of("x - 1", lengths(c, time)).expand(Reductions.kept(data, List.of(time)));
    return data.apply("GatherElements", positions, attribute("axis", time)).squeeze(time);
  }

  public static Tensor reverse(Call c) {
    Tensor data = c.input(0);
    Refusal.unless(timeAxis(c) == 0, "time must be its first axis");
    return c.operands().size() == 1
        ? Slices.reversed(data, List.of(0))
        : data.apply("ReverseSequence", Indexing.whole(c.input(1)));
  }

  private static int timeAxis(Call c) {
    c.parameters().ignore("use_sequence_length");
    return c.input(0).axis(c.parameters().integer("axis", 0));
  }

  private static Tensor lengths(Call c, int time) {
    return Indexing.whole(c.input(1)).along(1 - time, c.input(0).rank());
  }
}
