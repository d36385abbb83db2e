package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;

/** The operators that resize, sample or convert images. */
public final class Images {
  private Images() {}

  public static Tensor nearestUpSampling(Call c) {
    Parameters p = c.parameters();
    p.ignore("num_filter");
    List<Size> image =
        c.input(0).sizes(2, 4).stream().map(size -> size.times(p.integer("scale"))).toList();
    List<Tensor> larger =
        c.inputs().stream().map(data -> resized(data, image, "nearest", "half_pixel")).toList();
    return p.text("multi_input_mode", "concat").equals("sum")
        ? larger.stream().reduce(Tensor::plus).orElseThrow()
        : Tensor.concat(1, larger);
  }

  public static Tensor bilinearResize(Call c) {
    List<Size> image = List.of(resizedExtent(c, 2, "height"), resizedExtent(c, 3, "width"));
    return resized(
        c.input(0),
        image,
        "linear",
        c.parameters().flag("align_corners", true) ? "align_corners" : "pytorch_half_pixel");
  }

  private static Size resizedExtent(Call c, int axis, String key) {
    Parameters p = c.parameters();
    Size old = c.input(0).size(axis);
    Size odd = old.modulo(Size.of(2));
    Size given = Size.of(p.integer(key, 1));
    double scale = p.single("scale_" + key, 1);
    return switch (p.text("mode", "size")) {
      case "size" -> p.has("scale_height") ? scaled(c, old, scale) : given;
      case "like" -> c.input(1).size(axis);
      case "odd_scale" -> scaled(c, old.minus(odd), scale).plus(odd);
      case "to_even_down" -> old.minus(odd);
      case "to_even_up" -> old.plus(odd);
      case "to_odd_down" -> old.plus(odd).plus(-1);
      case "to_odd_up" -> old.minus(odd).plus(1);
      default -> throw p.unsupported("mode");
    };
  }

  private static Size scaled(Call c, Size extent, double scale) {
    return Size.of(
        extent.scalar(c.graph(), DType.FLOAT32).times(scale).cast(DType.INT64).unsqueeze(0));
  }

  private static Tensor resized(Tensor data, List<Size> image, String mode, String places) {
    return data.apply(
        "Resize",
        Argument.ABSENT,
        Argument.ABSENT,
        vector(data.size(0), data.size(1), image.get(0), image.get(1)),
        attribute("mode", mode),
        attribute("coordinate_transformation_mode", places));
  }

  public static Tensor sample(Call c) {
    return sampled(c.input(0), c.input(1));
  }

  public static Tensor transform(Call c) {
    c.parameters().ignore("transform_type", "sampler_type");
    return sampled(c.input(0), affine(c, c.input(1)));
  }

  public static Tensor grid(Call c) {
    if (c.parameters().text("transform_type", "").equals("affine")) {
      return affine(c, c.input(0));
    }
    c.parameters().ignore("target_shape");
    Tensor flow = c.input(0);
    return Tensor.stack(1, List.of(spread(flow.at(1, 0), 2), spread(flow.at(1, 1), 1)));
  }

  private static Tensor sampled(Tensor data, Tensor grid) {
    return data.apply("GridSample", grid.transpose(0, 2, 3, 1), attribute("align_corners", true));
  }

  private static Tensor affine(Call c, Tensor matrices) {
    List<Size> image = c.parameters().integers("target_shape").stream().map(Size::of).toList();
    Tensor still = matrices.like(0).expand(image);
    Tensor points =
        Tensor.stack(0, List.of(spread(still, 1), spread(still, 0), still.plus(still.like(1))));
    return matrices
        .reshape(Size.REST, Size.of(3))
        .apply("MatMul", points.reshape(Size.of(3), Size.REST))
        .reshape(Size.REST, Size.of(2), image.get(0), image.get(1));
  }

  /** The positions on an axis, each moved by some pixels, on a scale from -1 to 1. */
  private static Tensor spread(Tensor moves, int axis) {
    return Formula.of(
        "(x + Cast(y)) / ((z - 1) / 2) - 1",
        moves,
        moves.positions(axis),
        moves.size(axis).scalar(moves.graph(), moves.dtype()));
  }

  public static Tensor roiAlign(Call c) {
    Parameters p = c.parameters();
    if (p.flag("position_sensitive", false)) {
      throw p.unsupported("position_sensitive");
    }
    List<Long> size = p.integers("pooled_size", 2, 1);
    Tensor images = Indexing.whole(c.input(1).at(1, 0));
    Tensor pooled =
        c.input(0)
            .apply(
                "RoiAlign",
                c.input(1).slice(1, 1, 5),
                Formula.of("Max(x, 0)", images),
                attribute("output_height", size.get(0)),
                attribute("output_width", size.get(1)),
                attribute("spatial_scale", p.real("spatial_scale", 1)),
                attribute("sampling_ratio", Math.max(0, p.integer("sample_ratio", -1))),
                attribute(
                    "coordinate_transformation_mode",
                    p.flag("aligned", false) ? "half_pixel" : "output_half_pixel"));
    // A region of no image is padding.
    return Formula.of("x < 0", images).along(0, 4).choose(pooled.like(0), pooled);
  }

  public static Tensor roiPool(Call c) {
    Parameters p = c.parameters();
    Tensor regions = c.input(1);
    Tensor padding = Formula.of("x < 0", Indexing.whole(regions.slice(1, 0, 1)));
    Tensor pooled =
        c.input(0)
            .apply(
                "MaxRoiPool",
                padding.choose(regions.like(0), regions),
                attribute("pooled_shape", p.integers("pooled_size")),
                attribute("spatial_scale", p.real("spatial_scale", 1)));
    return padding.along(0, 4).choose(pooled.like(0), pooled);
  }

  public static Tensor toTensor(Call c) {
    return Formula.of("x / 255", c.promoted(0)).moveAxis(-1, -3);
  }

  public static Tensor normalize(Call c) {
    return c.input(0).minus(byChannel(c, "mean", 0)).over(byChannel(c, "std", 1));
  }

  private static Tensor byChannel(Call c, String key, double fallback) {
    List<Double> values = c.parameters().singles(key, fallback);
    Tensor all = c.graph().constant(c.dtype(), List.of((long) values.size(), 1L, 1L), values);
    return all.slice(0, Size.ZERO, c.input(0).size(-3));
  }

  public static Tensor crop(Call c) {
    Parameters p = c.parameters();
    return c.input(0)
        .slice(-3, p.integer("y"), p.integer("y") + p.integer("height"))
        .slice(-2, p.integer("x"), p.integer("x") + p.integer("width"));
  }

  /** The table gives the axis, counted from the end. */
  public static Tensor flip(Call c) {
    return Slices.reversed(c.input(0), List.of(c.input(0).axis(Long.parseLong(c.with().get(0)))));
  }
}
