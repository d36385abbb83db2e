package dev.typedmx.api;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.optimizers.OptimizerState;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.optimizers.TrainedParameter;
import dev.typedmx.internal.api.optimizers.UpdateRule;
import dev.typedmx.internal.api.steps.StepScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Moves parameters against their gradients, in place, by the same steps as MXNet's Python
 * optimizers.
 *
 * <pre>{@code
 * w.attachGrad();
 * Optimizer adam = Optimizer.adam(mx, List.of(w), 0.001);
 * try (MX tape = mx.recording()) {
 *   loss(tape, w).backward();
 * }
 * adam.step();
 * }</pre>
 *
 * <p>A parameter with no gradient attached is frozen, so all of a model's can be passed. One of 16
 * bits is trained through a float32 copy. Any thread may use an optimizer, even while it records.
 */
public final class Optimizer implements AutoCloseable {
  private final UpdateRule rule;
  private final List<TrainedParameter> parameters = new ArrayList<>();
  private final MX scope;
  private double learningRate;

  private Optimizer(MX mx, Map<String, NDArray> weights, double learningRate, UpdateRule rule) {
    this.rule = rule;
    this.learningRate = Range.NOT_NEGATIVE.check("learningRate", learningRate);
    if (weights.isEmpty()) {
      throw new IllegalArgumentException("An optimizer needs at least one parameter");
    }
    // A weight that two layers share has one gradient, and takes one step.
    Set<NDArray> seen = new HashSet<>();
    weights.forEach(
        (name, weight) -> {
          if (weight.isReadOnly()) {
            throw new IllegalArgumentException("The parameter " + name + " is read-only");
          }
          if (seen.add(weight)) {
            parameters.add(new TrainedParameter(name, weight));
          }
        });
    this.scope = mx.paused();
  }

  /**
   * {@return stochastic gradient descent}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   */
  public static Optimizer sgd(MX mx, Map<String, NDArray> parameters, double learningRate) {
    return sgd(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return stochastic gradient descent}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer sgd(
      MX mx, Map<String, NDArray> parameters, double learningRate, Consumer<SgdOptions> options) {
    SgdOptions o = new SgdOptions();
    options.accept(o);
    return new Optimizer(
        mx,
        parameters,
        learningRate,
        new UpdateRule.Sgd(o.momentum, o.weightDecay, o.clipGradient));
  }

  /**
   * {@return stochastic gradient descent}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   */
  public static Optimizer sgd(MX mx, Collection<NDArray> parameters, double learningRate) {
    return sgd(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return stochastic gradient descent}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer sgd(
      MX mx, Collection<NDArray> parameters, double learningRate, Consumer<SgdOptions> options) {
    return sgd(mx, numbered(parameters), learningRate, options);
  }

  /**
   * {@return Adam, with its bias correction}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   */
  public static Optimizer adam(MX mx, Map<String, NDArray> parameters, double learningRate) {
    return adam(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return Adam, with its bias correction}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer adam(
      MX mx, Map<String, NDArray> parameters, double learningRate, Consumer<AdamOptions> options) {
    AdamOptions o = new AdamOptions();
    options.accept(o);
    return new Optimizer(
        mx,
        parameters,
        learningRate,
        new UpdateRule.Adam(o.beta1, o.beta2, o.epsilon, o.weightDecay, o.clipGradient));
  }

  /**
   * {@return Adam, with its bias correction}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   */
  public static Optimizer adam(MX mx, Collection<NDArray> parameters, double learningRate) {
    return adam(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return Adam, with its bias correction}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer adam(
      MX mx, Collection<NDArray> parameters, double learningRate, Consumer<AdamOptions> options) {
    return adam(mx, numbered(parameters), learningRate, options);
  }

  /**
   * Updates each parameter whose gradient has been written since its last step.
   *
   * @throws IllegalStateException if there is no such parameter
   */
  public void step() {
    step(1);
  }

  /**
   * As {@link #step()}, with the gradients divided by a batch size, for a loss that is a sum.
   *
   * @param batchSize at least 1
   * @throws IllegalStateException if no parameter has a new gradient
   */
  public synchronized void step(long batchSize) {
    if (batchSize < 1) {
      throw new IllegalArgumentException("batchSize must be at least 1, but is " + batchSize);
    }
    List<TrainedParameter> due =
        parameters.stream().filter(TrainedParameter::hasNewGradient).toList();
    if (due.isEmpty()) {
      throw new IllegalStateException(
          "No parameter has a new gradient. Call attachGrad() on those to train, then record a loss and call backward() before each step.");
    }
    due.forEach(parameter -> parameter.update(scope, rule, learningRate, 1.0 / batchSize));
  }

  /**
   * Sets the gradients to zero, which those attached with {@link dev.typedmx.GradMode#ADD} need.
   */
  public synchronized void zeroGrad() {
    parameters.forEach(parameter -> parameter.zeroGradient(scope));
  }

  /** {@return the learning rate} */
  public synchronized double learningRate() {
    return learningRate;
  }

  /**
   * Changes the learning rate for the steps to come.
   *
   * @param learningRate at least 0
   */
  public synchronized void setLearningRate(double learningRate) {
    this.learningRate = Range.NOT_NEGATIVE.check("learningRate", learningRate);
  }

  /**
   * {@return a copy of the learning rate, the counts of steps and the running averages} It has
   * neither the parameters nor the options.
   *
   * @param mx owns the arrays
   */
  public synchronized Map<String, NDArray> state(MX mx) {
    return StepScope.compute(
        scope,
        s -> {
          Map<String, NDArray> state = OptimizerState.of(s, rule, learningRate, parameters);
          state.values().forEach(mx::adopt);
          return state;
        });
  }

  /**
   * Goes on from where a like optimizer was.
   *
   * @param state what its {@link #state} gave, which is copied
   * @throws IllegalArgumentException if that is of other parameters or another kind of optimizer;
   *     nothing is then changed
   */
  public synchronized void restore(Map<String, NDArray> state) {
    learningRate = OptimizerState.restore(scope, rule, parameters, state);
  }

  /**
   * Writes the {@link #state} to a file, as {@link MX#save(Path, Map)} does.
   *
   * @param file the file
   * @throws IOException if it cannot be written
   */
  public void save(Path file) throws IOException {
    try (MX work = scope.child()) {
      work.save(file, state(work));
    }
  }

  /**
   * Goes on from where a like optimizer was.
   *
   * @param file what its {@link #save} wrote
   * @throws IOException if it cannot be read, or is not such a state; nothing is then changed
   */
  public void restore(Path file) throws IOException {
    try (MX work = scope.child()) {
      restore(work.load(file));
    } catch (IllegalArgumentException e) {
      throw new IOException("Cannot restore from " + file + ". " + e.getMessage(), e);
    }
  }

  /** Frees the state before the scope would. The parameters stay open. */
  @Override
  public void close() {
    scope.close();
  }

  private static Map<String, NDArray> numbered(Collection<NDArray> arrays) {
    Map<String, NDArray> named = new LinkedHashMap<>();
    arrays.forEach(array -> named.put(Integer.toString(named.size()), array));
    return named;
  }
}
