package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static java.util.Collections.nCopies;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Convolutions, and layers that are fully connected. */
public final class Convolutions {
  private Convolutions() {}

  public static Tensor dense(Call c) {
    Parameters p = c.parameters();
    p.ignore("num_hidden", "no_bias");
    Tensor data = c.input(0);
    if (p.flag("flatten", true) && data.rank() != 2) {
      data = Shapes.flatten(c);
    }
    List<Tensor> rest = c.inputs().subList(1, c.operands().size());
    if (data.rank() == 2 && data.dtype().isFloatingPoint()) {
      return call(data, "Gemm", rest, attribute("transB", true));
    }
    Tensor product = Products.matmul(data, rest.get(0).transpose(1, 0));
    return rest.size() == 1 ? product : product.plus(rest.get(1).flat());
  }

  public static Tensor convolution(Call c) {
    return windows(c, "Conv", List.of());
  }

  public static Tensor deconvolution(Call c) {
    Parameters p = c.parameters();
    int axes = c.input(0).rank() - 2;
    if (p.integers("target_shape").stream().anyMatch(extent -> extent != 0)) {
      throw p.unsupported("target_shape");
    }
    List<Long> extra = p.integers("adj", axes, 0);
    List<Long> strides = p.integers("stride", axes, 1);
    if (IntStream.range(0, axes).anyMatch(i -> extra.get(i) >= strides.get(i))) {
      throw p.unsupported("adj");
    }
    return windows(c, "ConvTranspose", List.of(attribute("output_padding", extra)));
  }

  /** It is a deconvolution of each channel, whose weight is the second input. */
  public static Tensor bilinearUpSampling(Call c) {
    long scale = c.parameters().integer("scale");
    c.parameters().ignore("num_filter", "multi_input_mode");
    return c.input(0)
        .apply(
            "ConvTranspose",
            c.input(1),
            attribute("group", c.settled(1, 0)),
            attribute("strides", nCopies(2, scale)),
            attribute("pads", nCopies(4, scale / 2)));
  }

  private static Tensor windows(Call c, String op, List<Argument> more) {
    Parameters p = c.parameters();
    p.ignore("num_filter", "no_bias");
    int axes = c.input(0).rank() - 2;
    boolean last = hasChannelsLast(p);
    List<Long> pads = new ArrayList<>(p.integers("pad", axes, 0));
    pads.addAll(List.copyOf(pads));
    List<Argument> rest = new ArrayList<>(List.of(c.input(1).moveAxis(last ? -1 : 1, 1)));
    rest.addAll(c.inputs().subList(2, c.operands().size()));
    rest.addAll(more);
    return call(
            c.input(0).moveAxis(last ? -1 : 1, 1),
            op,
            rest,
            attribute("kernel_shape", p.integers("kernel")),
            attribute("strides", p.integers("stride", axes, 1)),
            attribute("dilations", p.integers("dilate", axes, 1)),
            attribute("pads", pads),
            attribute("group", p.integer("num_group", 1)))
        .moveAxis(1, last ? -1 : 1);
  }

  static boolean hasChannelsLast(Parameters p) {
    return p.text("layout", "").endsWith("C");
  }

  private static Tensor call(
      Tensor data, String op, List<? extends Argument> rest, Argument... attributes) {
    return data.apply(
        op, Stream.concat(rest.stream(), Stream.of(attributes)).toArray(Argument[]::new));
  }
}
