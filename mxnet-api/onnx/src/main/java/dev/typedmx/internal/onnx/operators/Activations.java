package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** Activations that are more than a formula of their elements. */
public final class Activations {
  private Activations() {}

  public static Tensor prelu(Call c) {
    c.parameters().ignore("slope", "lower_bound", "upper_bound");
    Tensor data = c.input(0);
    Tensor slopes =
        c.input(1).rank() == 1 && data.rank() > 1 ? c.input(1).along(1, data.rank()) : c.input(1);
    return data.dtype() == DType.FLOAT32
        ? data.apply("PRelu", slopes)
        : Formula.of("Where(x > 0, x, x * y)", data, slopes);
  }

  public static Tensor clip(Call c) {
    Tensor data = c.input(0);
    double least = c.parameters().single("a_min", 0);
    double most = c.parameters().single("a_max", 0);
    Refusal.unless(least <= most, "its bounds are crossed");
    if (data.dtype().isFloatingPoint()) {
      return data.apply("Clip", data.like(least), data.like(most));
    }
    // The bounds are compared as reals, since the dtype may not hold them.
    Tensor real = data.cast(DType.FLOAT32);
    return Formula.of(
        "Where(x > y, int64(y), Where(x < z, int64(z), int64(u)))",
        real,
        real.like(most),
        real.like(least),
        data);
  }

  /** The table gives ONNX's operator, and the sign of the data. */
  public static Tensor softmax(Call c) {
    Parameters p = c.parameters();
    p.ignore("dtype", "use_length", "normalize");
    String op = c.with().get(0);
    Tensor data =
        c.promoted(0).times(Double.parseDouble(c.with().get(1)) / p.real("temperature", 1));
    int axis = data.axis(p.integer("axis", -1));
    if (c.operands().size() == 1) {
      return data.apply(op, attribute("axis", axis));
    }
    boolean byLength = p.flag("use_length", false);
    Tensor kept =
        byLength
            ? data.positions(axis)
                .apply(
                    "Less",
                    Indexing.whole(c.input(1)).reshape(Reductions.kept(c.input(0), List.of(axis))))
            : c.input(1).cast(DType.BOOL);
    Tensor never = data.like(Double.NEGATIVE_INFINITY);
    Tensor shares = kept.choose(data, never).apply(op, attribute("axis", axis));
    return kept.choose(shares, op.equals("Softmax") || byLength ? data.like(0) : never);
  }

  public static Tensor softmaxActivation(Call c) {
    boolean byChannel = c.parameters().text("mode", "instance").equals("channel");
    return c.input(0).apply("Softmax", attribute("axis", byChannel ? 1 : -1));
  }

  public static Tensor nanToNum(Call c) {
    Parameters p = c.parameters();
    p.ignore("copy");
    Tensor data = c.input(0);
    double most =
        switch (c.operands().get(0).tensor().dtype()) {
          case FLOAT64 -> Double.MAX_VALUE;
          case FLOAT16 -> 65504;
          default -> Float.MAX_VALUE;
        };
    return Formula.of(
        "Where(IsNaN(x), y, Where(IsInf(x), Where(x > 0, z, u), x))",
        data,
        data.like(p.real("nan", 0)),
        data.like(p.real("posinf", most)),
        data.like(p.real("neginf", -most)));
  }
}
