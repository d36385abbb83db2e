package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static java.util.Collections.nCopies;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.OnnxGraph;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pooling over windows, and over shares of an image. */
public final class Poolings {
  private Poolings() {}

  public static Tensor pooling(Call c) {
    Parameters p = c.parameters();
    int channels = Convolutions.hasChannelsLast(p) ? -1 : 1;
    Tensor data = c.input(0).moveAxis(channels, 1);
    long power = p.integer("p_value", 1);
    String type = p.text("pool_type", "max");
    if (type.equals("lp") && power != 1 && power != 2) {
      throw p.unsupported("p_value");
    }
    boolean squares = type.equals("lp") && power == 2;
    Tensor terms = squares ? data.times(data) : data;
    Tensor pooled = p.flag("global_pool", false) ? global(p, terms, type) : windows(p, terms, type);
    return (squares ? pooled.apply("Sqrt") : pooled).moveAxis(1, channels);
  }

  private static Tensor global(Parameters p, Tensor data, String type) {
    p.ignore("kernel", "stride", "pad", "pooling_convention", "count_include_pad");
    List<Integer> image = data.axes().subList(2, data.rank());
    if (type.equals("avg")) {
      return data.dtype() == DType.FLOAT32
          ? data.apply("GlobalAveragePool")
          : data.reduce("ReduceMean", image, true);
    }
    return data.reduce(type.equals("max") ? "ReduceMax" : "ReduceSum", image, true);
  }

  /** ONNX rounds up by another rule, so a last window that overhangs gets padding of its own. */
  private static Tensor windows(Parameters p, Tensor data, String type) {
    int axes = data.rank() - 2;
    List<Long> kernel = p.integers("kernel", axes, 1);
    List<Long> strides = p.integers("stride", axes, 1);
    List<Long> pad =
        p.integers("pad").stream().allMatch(n -> n == 0)
            ? nCopies(axes, 0L)
            : p.integers("pad", axes, 0);
    String convention = p.text("pooling_convention", "valid");
    List<Long> overhang = new ArrayList<>();
    for (int i = 0; i < axes; i++) {
      Size extent = data.size(i + 2);
      long full =
          extent.isKnown()
              ? Math.floorMod(kernel.get(i) - extent.value() - 2 * pad.get(i), strides.get(i))
              : strides.get(i) - 1;
      overhang.add(
          switch (convention) {
            case "valid" -> 0L;
            case "full" -> full;
            default -> kernel.get(i) - 1;
          });
      Refusal.unless(
          pad.get(i) + overhang.get(i) < kernel.get(i), "a window may hold only padding");
    }
    boolean countsPad = p.flag("count_include_pad", true);
    boolean overhangs = overhang.stream().anyMatch(extent -> extent > 0);
    List<Long> pads = new ArrayList<>(pad);
    IntStream.range(0, axes).forEach(i -> pads.add(pad.get(i) + overhang.get(i)));
    Argument shape = attribute("kernel_shape", kernel);
    Argument steps = attribute("strides", strides);
    if (type.equals("max")) {
      return data.apply("MaxPool", shape, steps, attribute("pads", pads));
    }
    Refusal.unless(!convention.equals("same"), "only a maximum has the convention \"same\"");
    boolean sums = !type.equals("avg");
    Tensor mean =
        data.apply(
            "AveragePool",
            shape,
            steps,
            attribute("pads", pads),
            attribute("count_include_pad", sums || countsPad));
    if (sums) {
      return mean.times((double) kernel.stream().reduce(1L, (a, b) -> a * b));
    } else if (!countsPad || !overhangs) {
      return mean;
    }
    // The padding counts, and the overhang does not.
    List<Size> padded = new ArrayList<>(nCopies(2, Size.ONE));
    IntStream.range(0, axes).forEach(i -> padded.add(data.size(i + 2).plus(2 * pad.get(i))));
    List<Long> after = Stream.concat(nCopies(axes, 0L).stream(), overhang.stream()).toList();
    return mean.over(
        data.like(1)
            .expand(padded)
            .apply(
                "AveragePool",
                shape,
                steps,
                attribute("pads", after),
                attribute("count_include_pad", true)));
  }

  public static Tensor adaptive(Call c) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    List<Long> size = p.integers("output_size");
    // MXNet 2.0 declares all of Pooling's parameters for it, and reads only that one.
    p.ignore(
        "kernel",
        "pool_type",
        "global_pool",
        "pooling_convention",
        "stride",
        "pad",
        "count_include_pad");
    if (size.stream().allMatch(extent -> extent == 1)) {
      return global(p, data, "avg");
    }
    Tensor rows = shares(data, 2, size.get(0)).transpose(1, 0);
    return rows.apply("MatMul", data).apply("MatMul", shares(data, 3, size.get(size.size() - 1)));
  }

  /** A matrix with a column for each result, which averages the positions that it covers. */
  private static Tensor shares(Tensor data, int axis, long count) {
    OnnxGraph graph = data.graph();
    Tensor covered =
        Formula.of(
                "(x >= y * z / u) & (x < ((y + 1) * z + u - 1) / u)",
                graph.range(data.size(axis)).unsqueeze(1),
                graph.range(Size.of(count)),
                data.size(axis).scalar(graph, DType.INT64),
                graph.constant(DType.INT64, count))
            .cast(data.dtype());
    return covered.over(covered.reduce("ReduceSum", List.of(0), true));
  }
}
