package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;
import static java.util.Collections.nCopies;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operators that cut, pad, mirror or shift an array along its axes. */
public final class Slices {
  private Slices() {}

  public static Tensor slice(Call c) {
    return sliced(c.parameters(), c.input(0));
  }

  private static Tensor sliced(Parameters p, Tensor data) {
    List<@Nullable Long> begin = p.optionalIntegers("begin", data.rank());
    List<@Nullable Long> end = p.optionalIntegers("end", data.rank());
    List<@Nullable Long> step = p.optionalIntegers("step", data.rank());
    List<Long> starts = new ArrayList<>();
    List<Long> ends = new ArrayList<>();
    List<Long> steps = new ArrayList<>();
    for (int axis : data.axes()) {
      long by = Objects.requireNonNullElse(step.get(axis), 1L);
      starts.add(Objects.requireNonNullElse(begin.get(axis), by > 0 ? 0L : -1L));
      ends.add(Objects.requireNonNullElse(end.get(axis), by > 0 ? Long.MAX_VALUE : Long.MIN_VALUE));
      steps.add(by);
    }
    return data.apply("Slice", vector(starts), vector(ends), vector(data.axes()), vector(steps));
  }

  /** A copy in which a slice holds the second input, or a number. */
  public static Tensor assign(Call c) {
    Tensor data = c.input(0);
    Tensor all = c.graph().range(Size.product(data.sizes())).reshape(data.sizes());
    Tensor places = sliced(c.parameters(), all).flat();
    Tensor values =
        c.operands().size() > 1
            ? c.promoted(1).flat()
            : data.like(c.parameters().real("scalar", 0)).expand(places.sizes());
    return data.flat().apply("ScatterElements", places, values).reshape(data.sizes());
  }

  public static Tensor sliceAxis(Call c) {
    Parameters p = c.parameters();
    return c.input(0)
        .slice(p.integer("axis"), p.integer("begin"), p.integer("end", Long.MAX_VALUE));
  }

  public static Tensor sliceLike(Call c) {
    Tensor data = c.input(0);
    List<Integer> listed = c.parameters().integers("axes").stream().map(data::axis).toList();
    for (int axis : listed.isEmpty() ? data.axes() : listed) {
      data = data.slice(axis, Size.ZERO, c.input(1).size(axis));
    }
    return data;
  }

  public static Tensor crop(Call c) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    List<Long> extents = p.integers("h_w", 2, 0);
    List<Long> offsets = p.integers("offset", 2, 0);
    for (int i = 0; i < 2; i++) {
      Size extent = c.operands().size() > 1 ? c.input(1).size(i + 2) : Size.of(extents.get(i));
      Size start =
          p.flag("center_crop", false)
              ? data.size(i + 2).minus(extent).over(2)
              : Size.of(offsets.get(i));
      data = data.slice(i + 2, start, start.plus(extent));
    }
    return data;
  }

  public static Tensor flip(Call c) {
    Tensor data = c.input(0);
    List<Long> axes = c.parameters().integers("axis");
    return reversed(
        data, c.parameters().isNone("axis") ? data.axes() : axes.stream().map(data::axis).toList());
  }

  static Tensor reversed(Tensor data, List<Integer> axes) {
    Argument back = vector(nCopies(axes.size(), -1));
    return axes.isEmpty()
        ? data
        : data.apply(
            "Slice", back, vector(nCopies(axes.size(), Long.MIN_VALUE)), vector(axes), back);
  }

  public static Tensor rotate(Call c) {
    Tensor data = c.input(0);
    List<Integer> axes = c.parameters().integers("axes").stream().map(data::axis).toList();
    Refusal.unless(axes.size() == 2, "it needs two axes");
    for (int turns = Math.floorMod(c.parameters().integer("k", 1), 4); turns > 0; turns--) {
      data = Shapes.swapped(reversed(data, axes.subList(1, 2)), axes.get(0), axes.get(1));
    }
    return data;
  }

  public static Tensor roll(Call c) {
    Parameters p = c.parameters();
    Tensor data = p.has("axis") ? c.input(0) : c.input(0).flat();
    List<Long> axes = p.has("axis") ? p.integers("axis") : List.of(0L);
    List<Long> shifts = p.integers("shift");
    Refusal.unless(
        axes.stream().map(data::axis).distinct().count() == axes.size(), "it repeats an axis");
    for (int i = 0; i < axes.size(); i++) {
      long axis = axes.get(i);
      Size length = data.size(axis);
      Size cut = Size.of(-shifts.get(shifts.size() == 1 ? 0 : i)).modulo(length);
      data =
          Tensor.concat(
              axis, List.of(data.slice(axis, cut, length), data.slice(axis, Size.ZERO, cut)));
    }
    return data.reshape(c.input(0).sizes());
  }

  public static Tensor difference(Call c) {
    Tensor data = c.input(0);
    long axis = c.parameters().integer("axis", -1);
    for (long left = c.parameters().integer("n", 1); left > 0; left--) {
      data = data.slice(axis, 1, Long.MAX_VALUE).minus(data.slice(axis, 0, -1));
    }
    return data;
  }

  /** The table gives the parameter that has the constant. */
  public static Tensor pad(Call c) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    List<Long> widths = p.integers("pad_width", 2 * data.rank(), 0);
    Tensor value = data.like(p.real(c.with().get(0), 0));
    String mode = p.text("mode", "constant");
    if (!mode.matches("constant|edge|reflect|symmetric")
        || !p.text("reflect_type", "even").equals("even")) {
      throw p.unsupported("mode");
    }
    if (mode.matches("constant|edge")) {
      List<Long> pads =
          IntStream.range(0, widths.size())
              .mapToObj(i -> widths.get(2 * i % widths.size() + i / data.rank()))
              .toList();
      return data.apply("Pad", vector(pads), value, attribute("mode", mode));
    }
    // ONNX has no symmetric padding, and reflects only once.
    String place =
        mode.equals("reflect")
            ? "n = Max(2 * y - 2, 1); i = Mod(x - z, n); Min(i, n - i)"
            : "i = Mod(x - z, 2 * y); Min(i, 2 * y - 1 - i)";
    Tensor padded = data;
    for (int axis : data.axes()) {
      long before = widths.get(2 * axis);
      long both = before + widths.get(2 * axis + 1);
      if (both > 0) {
        Tensor all = c.graph().range(data.size(axis).plus(both));
        padded =
            padded.gather(
                axis,
                Formula.of(
                    place,
                    all,
                    data.size(axis).scalar(c.graph(), DType.INT64),
                    all.like((double) before)));
      }
    }
    return padded;
  }
}
