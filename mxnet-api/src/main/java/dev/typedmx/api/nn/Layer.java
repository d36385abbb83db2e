package dev.typedmx.api.nn;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.internal.api.nn.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A function of an array, which may have parameters to learn. {@link Nn} makes the usual ones.
 *
 * <p>A layer of your own is a lambda, if it has no parameters. Otherwise it lists its arrays in
 * {@link #ownParameters}, and the layers that it calls in {@link #children}. What it does not list
 * is neither trained nor saved.
 *
 * <pre>{@code
 * Layer doubled = (m, x) -> m.np().multiply(x, 2);
 *
 * record Gated(Layer body, NDArray gate) implements Layer {
 *   public NDArray forward(MX mx, NDArray x) {
 *     return mx.np().multiply(body.forward(mx, x), gate);
 *   }
 *   public Map<String, Layer> children() { return Map.of("body", body); }
 *   public Map<String, NDArray> ownParameters() { return Map.of("gate", gate); }
 * }
 * Layer gated = new Gated(nn.dense(4, 8), nn.parameter(Shape.of(8), Initializer.constant(1)));
 * }</pre>
 */
@FunctionalInterface
public interface Layer {
  /**
   * {@return the layer's output} The layers of {@link Nn} leave one new array in the scope, and no
   * other.
   *
   * @param mx owns the output, and gives the modes: dropout and batch normalization train in {@link
   *     MX#recording()} and {@link MX#training()}
   * @param x the input
   * @throws IllegalArgumentException if the input has a shape or a dtype that the layer cannot take
   */
  NDArray forward(MX mx, NDArray x);

  /** {@return the layers that this one is made of, by name} By default there are none. */
  default Map<String, Layer> children() {
    return Map.of();
  }

  /** {@return this layer's arrays, without its children's} By default there are none. */
  default Map<String, NDArray> ownParameters() {
    return Map.of();
  }

  /**
   * {@return the arrays of this layer and of all inside it} They are named as Gluon's {@code
   * collect_params} names them, such as {@code 0.weight} and {@code 1.running_mean}. An optimizer
   * may be given them all, since it changes only those that have a gradient attached.
   *
   * @throws IllegalStateException if two arrays have one name
   */
  default Map<String, NDArray> parameters() {
    Map<String, NDArray> all = new LinkedHashMap<>(inOrder(ownParameters()));
    for (Map.Entry<String, Layer> child : inOrder(children()).entrySet()) {
      for (Map.Entry<String, NDArray> array : child.getValue().parameters().entrySet()) {
        String name = child.getKey() + "." + array.getKey();
        if (all.put(name, array.getValue()) != null) {
          throw new IllegalStateException("Two parameters are named " + name);
        }
      }
    }
    return Collections.unmodifiableMap(all);
  }

  /**
   * {@return those of {@link #parameters} that can learn, frozen or not} Running statistics cannot,
   * nor can a scale or a shift that an option turned off.
   */
  default Map<String, NDArray> trainableParameters() {
    Set<NDArray> fixed = new HashSet<>();
    for (Layer child : children().values()) {
      Set<NDArray> arrays = new HashSet<>(child.parameters().values());
      child.trainableParameters().values().forEach(arrays::remove);
      fixed.addAll(arrays);
    }
    Map<String, NDArray> trainable = new LinkedHashMap<>(parameters());
    trainable.values().removeAll(fixed);
    return Collections.unmodifiableMap(trainable);
  }

  /**
   * Stops this layer and all inside it from learning, by detaching their gradients. Optimizers pass
   * over them, even those that were made earlier. A frozen batch normalization uses its running
   * statistics, and leaves them alone. Dropout still drops, and gradients still pass through to the
   * layers before.
   *
   * @return this layer
   */
  default Layer freeze() {
    children().values().forEach(Layer::freeze);
    parameters().values().forEach(NDArray::detachGrad);
    return this;
  }

  /**
   * Attaches a gradient to each of {@link #trainableParameters} that has none.
   *
   * @return this layer
   */
  default Layer unfreeze() {
    children().values().forEach(Layer::unfreeze);
    for (NDArray array : trainableParameters().values()) {
      if (!array.hasGrad() && array.dtype().isFloatingPoint()) {
        array.attachGrad();
      }
    }
    return this;
  }

  /**
   * Writes the {@link #parameters} to a file, which is replaced whole or not at all. Its name
   * chooses the format, as for {@link MX#save(Path, Map)}. The Gluon of this line of MXNet reads a
   * {@code .params} file with {@code load_parameters}, unless that is 1.9.1 and there is a group
   * normalization.
   *
   * @param file the file
   * @throws IOException if it cannot be written
   */
  default void save(Path file) throws IOException {
    checkpoint().save(file);
  }

  /**
   * Overwrites the {@link #parameters} with those in a file, cast to their dtypes.
   *
   * @param file what {@link #save} wrote, or {@code save_parameters} in Gluon 2.0 or 1.9.1, or any
   *     other file that {@link MX#load(Path)} reads
   * @throws IOException if it cannot be read, or a parameter is missing, extra or of another shape;
   *     nothing is then changed
   */
  default void load(Path file) throws IOException {
    load(file, options -> {});
  }

  /**
   * As {@link #load(Path)}, for a file that has only some of the parameters, or others too.
   *
   * @param file the file
   * @param options sets the options
   * @throws IOException if it cannot be read, does not fit, or has none of the parameters; nothing
   *     is then changed
   */
  default void load(Path file, Consumer<LoadOptions> options) throws IOException {
    LoadOptions o = new LoadOptions();
    options.accept(o);
    checkpoint().load(file, o.allowMissing, o.ignoreExtra);
  }

  /**
   * Overwrites the {@link #parameters} with copies of some arrays.
   *
   * @param arrays by name, such as another layer's parameters
   * @throws IllegalArgumentException if one is missing, extra or of another shape; nothing is then
   *     changed
   */
  default void load(Map<String, NDArray> arrays) {
    checkpoint().load(requireNonNull(arrays, "arrays"), false, false);
  }

  /**
   * Traces this layer into a model, to serve or export. Its input is {@code data}, with any batch
   * size, and its {@link Model#predict} runs in inference mode. It shares this layer's parameters,
   * so further training changes it, and their scope must stay open.
   *
   * @param mx owns the model
   * @param example an input that is not empty, which fixes the dtype and the number of axes
   * @return the model
   * @throws UnsupportedOperationException on MXNet 1.9.1, which cannot trace
   */
  default Model toModel(MX mx, NDArray example) {
    return LayerTracing.model(mx, this, requireNonNull(example, "example"));
  }

  /**
   * {@code Map.of} has another order in each run, and an optimizer may keep its state by position.
   */
  private static <T> Map<String, T> inOrder(Map<String, T> map) {
    return map.entrySet().spliterator().hasCharacteristics(Spliterator.ORDERED)
        ? map
        : new TreeMap<>(map);
  }

  private Checkpoint checkpoint() {
    return new Checkpoint(parameters(), BuiltInLayer.olderForms(this));
  }

  /** The options of {@link Layer#load(Path, Consumer)}. */
  final class LoadOptions {
    private boolean allowMissing;
    private boolean ignoreExtra;

    private LoadOptions() {}

    /**
     * Lets the parameters that the file lacks keep their values.
     *
     * @param value false by default
     * @return these options
     */
    public LoadOptions allowMissing(boolean value) {
      allowMissing = value;
      return this;
    }

    /**
     * Passes over the file's arrays that name no parameter.
     *
     * @param value false by default
     * @return these options
     */
    public LoadOptions ignoreExtra(boolean value) {
      ignoreExtra = value;
      return this;
    }
  }
}
