package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.nn.ParameterMaker.Slot;
import dev.typedmx.internal.api.nn.AttentionSteps;
import dev.typedmx.internal.api.nn.Kernels;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.steps.StepScope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Scaled dot-product attention with several heads, from {@link Nn#multiHeadAttention(long, long)}.
 * It takes and gives (batch, length, width). In {@link #forward(MX, NDArray)} a sequence attends to
 * itself.
 *
 * <p>Its parameters are those of four dense layers: {@code query.weight}, {@code query.bias}, and
 * likewise for {@code key}, {@code value} and {@code output}.
 *
 * <p>A <i>mask</i> is of bools or integers, and is true or not 0 where a query may see a key. A
 * query that may see none gets the output's bias. Any axis of a mask but the last may be 1:
 *
 * <table class="striped">
 *   <caption>Masks</caption>
 *   <tr><th>Shape<th>For
 *   <tr><td>(batch, keys)<td>Padding
 *   <tr><td>(batch, queries, keys)<td>Each query
 *   <tr><td>(batch, heads, queries, keys)<td>Each query of each head
 * </table>
 */
public final class Attention extends BuiltInLayer {
  private final int width;
  private final AttentionSteps steps;

  Attention(ParameterMaker maker, int width, int heads, Options o) {
    super("multiHeadAttention(%s, %s)".formatted(width, heads), maker.make(slots(maker, width, o)));
    this.width = width;
    this.steps = new AttentionSteps(toString(), width, heads, o.causal, o.dropout);
  }

  private static List<Slot> slots(ParameterMaker maker, int width, Options o) {
    List<Slot> slots = new ArrayList<>();
    for (String name : List.of("query", "key", "value", "output")) {
      slots.add(maker.weight(name + ".weight", Shape.of(width, width), o.initializer));
      if (o.bias) {
        slots.add(new Slot(name + ".bias", Shape.of(width), ParameterMaker.ZEROS, true));
      }
    }
    return slots;
  }

  @Override
  public NDArray forward(MX mx, NDArray x) {
    return attend(mx, x, x, x);
  }

  /**
   * {@return what a sequence finds in itself, where a mask lets it look}
   *
   * @param mx owns the output, and gives the modes
   * @param x of shape (batch, length, width)
   * @param mask see {@link Attention}
   */
  public NDArray forward(MX mx, NDArray x, NDArray mask) {
    return attend(mx, x, x, x, mask);
  }

  /**
   * {@return what one sequence finds in another, in the shape of the queries}
   *
   * @param mx owns the output, and gives the modes
   * @param query of shape (batch, queries, width)
   * @param key of shape (batch, keys, width)
   * @param value of the keys' shape, and often the same array
   */
  public NDArray attend(MX mx, NDArray query, NDArray key, NDArray value) {
    return StepScope.one(mx, s -> run(s, query, key, value, null));
  }

  /**
   * {@return what one sequence finds in another, where a mask lets it look}
   *
   * @param mx owns the output, and gives the modes
   * @param query of shape (batch, queries, width)
   * @param key of shape (batch, keys, width)
   * @param value of the keys' shape, and often the same array
   * @param mask see {@link Attention}
   */
  public NDArray attend(MX mx, NDArray query, NDArray key, NDArray value, NDArray mask) {
    requireNonNull(mask, "mask");
    return StepScope.one(mx, s -> run(s, query, key, value, mask));
  }

  private NDArray run(
      StepScope s, NDArray query, NDArray key, NDArray value, @Nullable NDArray mask) {
    steps.check(parameter("query.weight").dtype(), query, key, value, mask);
    if (StepScope.isEmpty(query)) {
      return s.np.copy(query);
    }
    NDArray found =
        steps.attend(
            s,
            project(s, "query", query),
            project(s, "key", key),
            project(s, "value", value),
            mask);
    return s.as(project(s, "output", found), query.dtype());
  }

  private NDArray project(StepScope s, String name, NDArray x) {
    return s.npx.fullyConnected(
        Kernels.widened(s, x),
        parameter(s, name + ".weight"),
        width,
        o -> {
          o.flatten(false);
          if (has(name + ".bias")) {
            o.bias(parameter(s, name + ".bias"));
          }
        });
  }

  /** The options of {@link Nn#multiHeadAttention(long, long, Consumer)}. */
  public static final class Options {
    private boolean causal;
    private double dropout;
    private boolean bias = true;
    private @Nullable Initializer initializer;

    Options() {}

    /**
     * Hides from each query the keys that come after it, besides those that a mask hides. Where
     * there are fewer queries than keys, they stand for the last positions.
     *
     * @param value false by default
     * @return these options
     */
    public Options causal(boolean value) {
      causal = value;
      return this;
    }

    /**
     * Sets the share of the attention's weights that is dropped in training mode.
     *
     * @param value from 0, which is the default, to less than 1
     * @return these options
     */
    public Options dropout(double value) {
      dropout = Range.FRACTION.check("dropout", value);
      return this;
    }

    /**
     * Sets whether the four dense layers have biases.
     *
     * @param value true by default
     * @return these options
     */
    public Options bias(boolean value) {
      bias = value;
      return this;
    }

    /**
     * Sets the first values of the four weights.
     *
     * @param value by default that of {@link Nn#withInitializer}
     * @return these options
     */
    public Options weightInitializer(Initializer value) {
      initializer = requireNonNull(value, "weightInitializer");
      return this;
    }
  }
}
