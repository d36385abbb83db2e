package dev.typedmx.api.programs.form;

import dev.typedmx.DType;
import java.util.List;

/**
 * An array that a program starts from.
 *
 * @param learns whether its gradient is wanted
 */
public record Input(
    int id, Role role, DType dtype, List<Integer> shape, Fill fill, boolean learns) {

  /** What the array is to a model. All but data are its parameters. */
  public enum Role {
    DATA,
    WEIGHT,
    /** Positions, lengths or a mask, which mean nothing once they are moved a little. */
    POSITIONS,
    /** A moving statistic, which only one call uses. */
    STATE
  }

  public int[] extents() {
    return shape.stream().mapToInt(Integer::intValue).toArray();
  }

  public Tensor values() {
    return fill.make(dtype, extents());
  }

  public Input with(List<Integer> otherShape, Fill otherFill) {
    return new Input(id, role, dtype, otherShape, otherFill, learns);
  }

  public Input learning(boolean wanted) {
    return new Input(id, role, dtype, shape, fill, wanted);
  }
}
