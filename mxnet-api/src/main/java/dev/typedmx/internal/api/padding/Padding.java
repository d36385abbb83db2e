package dev.typedmx.internal.api.padding;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.NpPadOptions.Mode;
import dev.typedmx.api.ops.NpPadOptions.ReflectType;
import dev.typedmx.internal.api.padding.Sides.Side;
import dev.typedmx.internal.api.steps.Along;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds a border to an array, one axis at a time. */
public record Padding(
    Sides widths,
    Mode mode,
    Sides constants,
    @Nullable Sides ends,
    @Nullable Sides lengths,
    ReflectType reflection) {

  /** The body of {@code pad}. */
  public static NDArray pad(
      Scope scope,
      @Nullable NDArray out,
      NDArray array,
      Sides padWidth,
      Mode mode,
      Sides constantValues,
      @Nullable Sides endValues,
      @Nullable Sides statLength,
      ReflectType reflectType) {
    Padding padding =
        new Padding(padWidth, mode, constantValues, endValues, statLength, reflectType);
    padding.check(array.shape().ndim());
    return StepScope.one(scope, List.of(array), out, s -> padding.around(s, array));
  }

  private void check(int ndim) {
    widths.checkCounts("padWidth", ndim);
    constants.check("constantValues", ndim);
    if (ends != null) {
      checkMode("endValues", Mode.LINEAR_RAMP);
      ends.check("endValues", ndim);
    }
    if (lengths != null) {
      checkMode("statLength", Mode.MAXIMUM, Mode.MINIMUM, Mode.MEAN, Mode.MEDIAN);
      lengths.checkCounts("statLength", ndim);
    }
    if (reflection == ReflectType.ODD) {
      checkMode("reflectType", Mode.REFLECT, Mode.SYMMETRIC);
    }
  }

  private void checkMode(String option, Mode... modes) {
    if (!List.of(modes).contains(mode)) {
      throw new IllegalArgumentException(
          "%s needs a mode among %s, but the mode is %s".formatted(option, List.of(modes), mode));
    }
  }

  private NDArray around(StepScope s, NDArray array) {
    if (StepScope.isEmpty(array) && mode != Mode.CONSTANT) {
      return s.zeros(paddedWithNothing(array.shape()), array.dtype());
    }
    NDArray padded = array;
    for (int i = 0; i < array.shape().ndim(); i++) {
      int axis = i;
      if (width(axis, Side.BEFORE) > 0 || width(axis, Side.AFTER) > 0) {
        padded = new Along(padded, axis).onFewAxes(s, few -> along(s, few, axis));
      }
    }
    return padded;
  }

  private Shape paddedWithNothing(Shape shape) {
    long[] extents = shape.toArray();
    for (int axis = 0; axis < extents.length; axis++) {
      extents[axis] += width(axis, Side.BEFORE) + width(axis, Side.AFTER);
      if (shape.get(axis) == 0 && extents[axis] != 0 && mode != Mode.EMPTY) {
        throw new IllegalArgumentException("An empty axis can be padded only with a constant");
      }
    }
    return Shape.of(extents);
  }

  /** The axis is the caller's, which is another than that of {@code along} once axes are merged. */
  private NDArray along(StepScope s, Along along, int axis) {
    long before = width(axis, Side.BEFORE);
    long after = width(axis, Side.AFTER);
    if (List.of(Mode.EDGE, Mode.REFLECT, Mode.SYMMETRIC, Mode.WRAP).contains(mode)) {
      CopiedBorder border = new CopiedBorder(s, along, mode, before, after);
      return reflection == ReflectType.ODD ? border.odd() : border.even();
    }
    List<NDArray> parts = new ArrayList<>(List.of(along.array()));
    if (before > 0) {
      parts.add(0, filled(s, along, axis, Side.BEFORE));
    }
    if (after > 0) {
      parts.add(filled(s, along, axis, Side.AFTER));
    }
    return s.np.concatenate(parts, o -> o.axis(along.axis()));
  }

  private NDArray filled(StepScope s, Along along, int axis, Side side) {
    FilledBorder border = new FilledBorder(s, along, side, width(axis, side));
    return switch (mode) {
      case CONSTANT -> border.constant(constants.at(axis, side));
      case EMPTY -> border.constant(0L);
      case LINEAR_RAMP -> border.ramp(ends == null ? 0 : ends.at(axis, side).doubleValue());
      default ->
          border.statistic(
              mode, lengths == null ? Long.MAX_VALUE : lengths.at(axis, side).longValue());
    };
  }

  private long width(int axis, Side side) {
    return widths.at(axis, side).longValue();
  }
}
