package dev.typedmx.internal.onnx.operators;

import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The geometry of detectors' boxes. A box's four numbers are on the last axis. */
public final class Boxes {
  private Boxes() {}

  /** A box's first two numbers or its last two. */
  static Tensor pair(Tensor boxes, int index) {
    return boxes.slice(-1, 2L * index, 2L * index + 2);
  }

  static Tensor joined(String first, String second, Tensor x, Tensor y) {
    return Tensor.concat(-1, List.of(Formula.of(first, x, y), Formula.of(second, x, y)));
  }

  static Tensor corners(Tensor centred) {
    return joined("x - y / 2", "x + y / 2", pair(centred, 0), pair(centred, 1));
  }

  static Tensor centred(Tensor corners) {
    return joined("(x + y) / 2", "y - x", pair(corners, 0), pair(corners, 1));
  }

  static boolean isCentred(Call c, String key, String fallback) {
    return c.parameters().text(key, fallback).equals("center");
  }

  public static Tensor overlap(Call c) {
    boolean centred = isCentred(c, "format", "corner");
    Tensor a =
        (centred ? corners(c.input(0)) : c.input(0)).reshape(Size.REST, Size.ONE, Size.of(4));
    Tensor b =
        (centred ? corners(c.input(1)) : c.input(1)).reshape(Size.ONE, Size.REST, Size.of(4));
    Tensor shared = area(pair(a, 0).apply("Max", pair(b, 0)), pair(a, 1).apply("Min", pair(b, 1)));
    List<Size> sizes = c.input(0).sizes(0, c.input(0).rank() - 1);
    sizes.addAll(c.input(1).sizes(0, c.input(1).rank() - 1));
    return Formula.of(
            "Where(x > 0, x / (y + z - x), 0)",
            shared,
            area(pair(a, 0), pair(a, 1)),
            area(pair(b, 0), pair(b, 1)))
        .reshape(sizes);
  }

  private static Tensor area(Tensor low, Tensor high) {
    Tensor sides = Formula.of("Max(y - x, 0)", low, high);
    return sides.at(-1, 0).times(sides.at(-1, 1));
  }

  public static Tensor decode(Call c) {
    Parameters p = c.parameters();
    List<Double> scales = IntStream.range(0, 4).mapToObj(i -> p.single("std" + i, 1)).toList();
    double clip = p.single("clip", -1);
    Tensor anchors = isCentred(c, "format", "center") ? c.input(1) : centred(c.input(1));
    return decoded(c.input(0), anchors, scales, clip > 0 ? clip : Double.POSITIVE_INFINITY);
  }

  /** The corners of centred anchors that are moved and stretched. */
  static Tensor decoded(Tensor offsets, Tensor anchors, List<Double> scales, double mostStretch) {
    Tensor scaled = offsets.times(offsets.graph().constant(offsets.dtype(), List.of(4L), scales));
    Tensor centres = pair(scaled, 0).times(pair(anchors, 1)).plus(pair(anchors, 0));
    Tensor sides =
        Formula.of(
            "Exp(Min(x, y)) * z", pair(scaled, 1), scaled.like(mostStretch), pair(anchors, 1));
    return joined("x - y / 2", "x + y / 2", centres, sides);
  }

  public static Tensor priors(Call c) {
    Parameters p = c.parameters();
    List<Double> sizes = p.singles("sizes", 1.0);
    List<Double> ratios = p.singles("ratios", 1.0);
    List<Double> halves = new ArrayList<>();
    for (int i = 0; i < sizes.size() + ratios.size() - 1; i++) {
      double size = sizes.get(i < sizes.size() ? i : 0);
      double root = Math.sqrt(ratios.get(Math.max(0, i - sizes.size() + 1)));
      halves.addAll(List.of(size * root / 2, size / root / 2));
    }
    Tensor height = c.input(0).size(2).scalar(c.graph(), c.dtype());
    Tensor width = c.input(0).size(3).scalar(c.graph(), c.dtype());
    Tensor extents =
        c.graph()
            .constant(c.dtype(), List.of(halves.size() / 2L, 2L), halves)
            .times(Tensor.stack(0, List.of(height.over(width), height.like(1))));
    Tensor centres =
        Tensor.stack(-1, List.of(centres(c, 1, width), centres(c, 0, height))).unsqueeze(2);
    Tensor boxes =
        joined("x - y", "x + y", centres, extents).reshape(Size.ONE, Size.REST, Size.of(4));
    return p.flag("clip", false) ? Formula.of("Clip(x, 0, 1)", boxes) : boxes;
  }

  /** One coordinate of the centre of each cell of a feature map. */
  private static Tensor centres(Call c, int axis, Tensor extent) {
    List<Double> steps = c.parameters().singles("steps", -1.0, -1.0);
    Tensor step =
        Collections.min(steps) > 0 ? extent.like(steps.get(axis)) : extent.apply("Reciprocal");
    Tensor offset = extent.like(c.parameters().singles("offsets", 0.5, 0.5).get(axis));
    Tensor cells = c.input(0).positions(axis + 2).cast(c.dtype());
    return cells.plus(offset).times(step).expand(c.input(0).sizes(2, 4));
  }
}
