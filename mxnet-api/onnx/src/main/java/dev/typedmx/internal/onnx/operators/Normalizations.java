package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** The layers that normalize, as they do in inference. */
public final class Normalizations {
  private Normalizations() {}

  /** With a word from the table, a ReLU follows. */
  public static Tensor batch(Call c) {
    Parameters p = c.parameters();
    p.ignore("momentum", "use_global_stats", "output_mean_var", "ndev", "key");
    int axis = c.input(0).axis(p.integer("axis", 1));
    Tensor data = c.input(0).rank() == 1 ? c.input(0).unsqueeze(0) : c.input(0).moveAxis(axis, 1);
    Tensor gamma =
        p.flag("fix_gamma", true) ? data.like(1).expand(c.input(1).sizes()) : c.promoted(1);
    Tensor scaled =
        data.apply(
            "BatchNormalization",
            gamma,
            c.promoted(2),
            c.promoted(3),
            c.promoted(4),
            attribute("epsilon", p.real("eps", 1e-3)));
    Tensor result = c.input(0).rank() == 1 ? scaled.squeeze(0) : scaled.moveAxis(1, axis);
    return c.with().isEmpty() ? result : result.apply("Relu");
  }

  public static Tensor layer(Call c) {
    Parameters p = c.parameters();
    p.ignore("output_mean_var");
    long axis = p.integer("axis", -1);
    return c.input(0)
        .moveAxis(axis, -1)
        .apply(
            "LayerNormalization",
            c.promoted(1),
            c.promoted(2),
            attribute("epsilon", p.real("eps", 1e-5)))
        .moveAxis(-1, axis);
  }

  public static Tensor instance(Call c) {
    Tensor data = c.input(0);
    Tensor rows = data.reshape(data.size(0), data.size(1), Size.REST);
    return scaled(c, standardized(rows, c.parameters().single("eps", 1e-3)));
  }

  public static Tensor group(Call c) {
    Parameters p = c.parameters();
    p.ignore("output_mean_var");
    Tensor data = c.input(0);
    Tensor rows = data.reshape(data.size(0), Size.of(p.integer("num_groups", 1)), Size.REST);
    // It has a scale for each channel or, on 1.9, perhaps for each group.
    return scaled(
        c,
        standardized(rows, p.single("eps", 1e-5))
            .reshape(data.size(0), c.input(1).size(0), Size.REST));
  }

  private static Tensor standardized(Tensor rows, double eps) {
    Tensor centred = rows.minus(rows.reduce("ReduceMean", List.of(2), true));
    Tensor variance = centred.times(centred).reduce("ReduceMean", List.of(2), true);
    return Formula.of("x / Sqrt(y + z)", centred, variance, rows.like(eps));
  }

  private static Tensor scaled(Call c, Tensor rows) {
    return rows.times(c.promoted(1).unsqueeze(1))
        .plus(c.promoted(2).unsqueeze(1))
        .reshape(c.input(0).sizes());
  }

  public static Tensor l2(Call c) {
    Tensor data = c.input(0);
    String mode = c.parameters().text("mode", "instance");
    List<Integer> axes =
        data.axes()
            .subList(mode.equals("spatial") ? 2 : 1, mode.equals("channel") ? 2 : data.rank());
    Tensor squares = data.times(data).reduce("ReduceSum", axes, true);
    return Formula.of(
        "x / Sqrt(y + z)", data, squares, data.like(c.parameters().single("eps", 1e-10)));
  }

  public static Tensor localResponse(Call c) {
    Parameters p = c.parameters();
    double alpha = p.real("alpha", 1e-4);
    double beta = p.real("beta", 0.75);
    Refusal.unless(alpha > 0 && beta > 0, "its alpha and beta must be positive");
    return c.input(0)
        .apply(
            "LRN",
            attribute("alpha", alpha),
            attribute("beta", beta),
            attribute("bias", p.real("knorm", 2)),
            attribute("size", p.integer("nsize")));
  }
}
