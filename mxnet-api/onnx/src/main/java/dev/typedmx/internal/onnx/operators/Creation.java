package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.List;

/** The operators that make an array from no values. */
public final class Creation {
  private Creation() {}

  /** MXNet computes it now, and the file holds it. */
  public static List<Tensor> computed(Call c) {
    c.parameters().ignoreAll();
    return c.surroundings().computed();
  }

  /** The table gives the value, or the parameter that has it. */
  public static Tensor filled(Call c) {
    c.parameters().ignore("shape", "dtype");
    String word = c.with().get(0);
    double value = word.matches("\\d") ? Double.parseDouble(word) : c.parameters().real(word, 0);
    return c.graph().constant(c.dtype(), value).expand(sizes(c));
  }

  /** The table gives ONNX's operator, then each attribute's name, parameter and default. */
  public static Tensor random(Call c) {
    c.parameters().ignore("shape", "dtype");
    List<Argument> rest = new ArrayList<>();
    for (int i = 1; i < c.with().size(); i += 3) {
      rest.add(
          attribute(
              c.with().get(i),
              c.parameters().real(c.with().get(i + 1), Double.parseDouble(c.with().get(i + 2)))));
    }
    // A copy of its own keeps two draws from being taken for one.
    Tensor zeros = c.graph().constant(c.dtype(), 0).expand(sizes(c));
    return c.graph()
        .copy(zeros, c.graph().unique("draws"))
        .apply(c.with().get(0), rest.toArray(Argument[]::new));
  }

  private static List<Size> sizes(Call c) {
    return c.operands().isEmpty() ? c.surroundings().inferredSizes() : c.input(0).sizes();
  }

  public static Tensor rangeLike(Call c) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    List<Size> sizes = p.has("axis") ? List.of(data.size(p.integer("axis"))) : data.sizes();
    Tensor counts = c.graph().range(Size.product(sizes));
    Tensor steps = counts.over(counts.like((double) p.integer("repeat", 1))).cast(c.dtype());
    return steps.times(p.real("step", 1)).plus(steps.like(p.real("start", 0))).reshape(sizes);
  }
}
