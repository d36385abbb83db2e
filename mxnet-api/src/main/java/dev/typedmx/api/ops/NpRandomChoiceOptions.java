package dev.typedmx.api.ops;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operand;
import dev.typedmx.internal.api.random.ChoiceRequest;
import dev.typedmx.internal.api.steps.Extents;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options of {@code choice} in {@link NpRandom np().random()}. */
public final class NpRandomChoiceOptions {
  private Shape size = Shape.of();
  private boolean replace = true;
  private @Nullable Operand p;
  private @Nullable NDArray out;

  NpRandomChoiceOptions() {}

  /**
   * Sets how many items to choose, as a shape. By default it is one, with no axis for it.
   *
   * @param first the first extent
   * @param rest the other extents
   * @return these options
   */
  public NpRandomChoiceOptions size(long first, long... rest) {
    return size(Extents.append(Shape.of(first), rest));
  }

  /**
   * Sets how many items to choose, as a shape. By default it is one, with no axis for it.
   *
   * @param size the extents
   * @return these options
   */
  public NpRandomChoiceOptions size(long[] size) {
    return size(Shape.of(size));
  }

  /**
   * Sets how many items to choose, as a shape. By default it is one, with no axis for it.
   *
   * @param size the extents
   * @return these options
   */
  public NpRandomChoiceOptions size(Shape size) {
    this.size = requireNonNull(size, "size");
    return this;
  }

  /**
   * Sets whether an item can be chosen more than once, as it can by default.
   *
   * @param replace false for distinct items
   * @return these options
   */
  public NpRandomChoiceOptions replace(boolean replace) {
    this.replace = replace;
    return this;
  }

  /**
   * Sets the probability of each item. By default all are equal.
   *
   * @param p one for each item, summing to 1
   * @return these options
   */
  public NpRandomChoiceOptions p(NDArray p) {
    this.p = Operand.real(p);
    return this;
  }

  /**
   * Sets the probability of each item. By default all are equal.
   *
   * @param p one for each item, summing to 1
   * @return these options
   */
  public NpRandomChoiceOptions p(double[] p) {
    this.p = Operand.reals(p);
    return this;
  }

  /**
   * Writes the result into an array. The call returns it, and its owner stays.
   *
   * @param out of the result's shape and dtype
   * @return these options
   */
  public NpRandomChoiceOptions out(NDArray out) {
    this.out = requireNonNull(out, "out");
    return this;
  }

  static ChoiceRequest request(Consumer<NpRandomChoiceOptions> options) {
    NpRandomChoiceOptions chosen = new NpRandomChoiceOptions();
    options.accept(chosen);
    return new ChoiceRequest(chosen.size, chosen.replace, chosen.p, chosen.out);
  }
}
