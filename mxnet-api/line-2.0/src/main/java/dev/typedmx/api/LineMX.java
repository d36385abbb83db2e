package dev.typedmx.api;

import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.model.Tracing;
import dev.typedmx.internal.edge.Scopes;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The methods of {@link MX} that need MXNet 2.0. */
abstract class LineMX extends GeneratedMX {
  LineMX(Device device, boolean collected) {
    super(device, collected);
  }

  LineMX(Scope parent, Device device, boolean training) {
    super(parent, device, training);
  }

  /**
   * Runs a function, and makes a model of the operators that it calls. The model does not run Java
   * code: a branch or a loop is fixed as it was for the examples.
   *
   * <p>The model takes any extents, other than those on which an extent that the function reads
   * depends. {@link Model#signature} shows which are fixed.
   *
   * <ul>
   *   <li>The inputs' dtypes and numbers of axes are fixed. Values cannot be read, and {@code out}
   *       cannot be used. A trace can have 100,000 calls.
   *   <li>The API's own methods leave extents free, with few exceptions. One that gives an empty
   *       array for the example fixes its input's extents, and so do {@code resize}, {@code repeat}
   *       with several counts, {@code linspace} between arrays, a constant mask, and padding or
   *       quantiles on very many axes. A traced {@code svd} takes only tall matrices, or only
   *       others.
   *   <li>{@code unique} and {@code lstsq} cannot be traced, nor can a read of an extent that
   *       depends on values, as after a mask.
   *   <li>A model holds only the calls and parameters that its outputs' values depend on. So a
   *       batch normalization whose result is unused moves no statistics.
   *   <li>Constants are exported, but are not among {@link Model#parameters}.
   *   <li>The function may call another model with {@link Model#forward}. That model's parameters
   *       become constants, unless they are among this trace's. One with subgraphs, or with a first
   *       state of unknown batch size, cannot be traced.
   *   <li>Guards check the values only of arrays that are not traced. What a typed method checks by
   *       itself, such as the indices of {@code nd().take}, is kept as a node, which fails with an
   *       {@code MXNetException} that names the node and the rule.
   * </ul>
   *
   * @param inputs an example of each input, by name
   * @param parameters by name, the arrays that the model holds; any other that the function uses is
   *     copied, as a constant
   * @param function given a scope and all of those by name, computes the outputs in that scope
   * @return the model, which closes with this scope
   */
  public Model trace(
      Map<String, NDArray> inputs,
      Map<String, NDArray> parameters,
      BiFunction<MX, Map<String, NDArray>, List<NDArray>> function) {
    return new Tracing<>(this, ((MX) this)::paused, inputs, parameters, function)
        .run((network, constants) -> new Model(Scopes.owner(this), network, constants));
  }
}
