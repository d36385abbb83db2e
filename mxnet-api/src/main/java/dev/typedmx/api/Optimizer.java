package dev.typedmx.api;

import dev.typedmx.NDArray;
import dev.typedmx.api.nn.Schedule;
import dev.typedmx.internal.api.optimizers.GradientNorm;
import dev.typedmx.internal.api.optimizers.OptimizerState;
import dev.typedmx.internal.api.optimizers.OptimizerState.Position;
import dev.typedmx.internal.api.optimizers.Range;
import dev.typedmx.internal.api.optimizers.TrainedParameter;
import dev.typedmx.internal.api.optimizers.TrainedParameter.Stride;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Moves parameters against their gradients, in place, by the same steps as MXNet 2.0's Python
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
  private final Schedule schedule;
  private final double weightDecay;
  private final double clipGradient;
  private final double clipNorm;
  private double learningRate;
  private long steps;

  /**
   * The options that every optimizer has.
   *
   * @param <O> the class of one optimizer's options
   */
  public abstract static sealed class Options<O extends Options<O>>
      permits SgdOptions, AdamOptions, RmsPropOptions {
    private Schedule schedule = Schedule.constant();
    double weightDecay;
    double clipGradient = Double.POSITIVE_INFINITY;
    private double clipNorm = Double.POSITIVE_INFINITY;

    Options() {}

    abstract O self();

    /**
     * Multiplies the learning rate by a factor that changes with each step.
     *
     * @param value such as {@link Schedule#cosine(long)}; by default the rate stays as it is
     * @return these options
     */
    public O schedule(Schedule value) {
      schedule = Objects.requireNonNull(value, "schedule");
      return self();
    }

    /**
     * Limits the Euclidean norm of all of a step's gradients together, after any division by the
     * batch size, by scaling them all alike. The gradients' own arrays are not changed. A step then
     * waits for them, and refuses those with a NaN or an infinity. By default there is no limit.
     *
     * @param value more than 0
     * @return these options
     */
    public O clipNorm(double value) {
      clipNorm = Range.POSITIVE.check("clipNorm", value);
      return self();
    }
  }

  private Optimizer(
      MX mx,
      Map<String, NDArray> weights,
      double learningRate,
      Options<?> options,
      UpdateRule rule) {
    this.rule = rule;
    this.schedule = options.schedule;
    this.weightDecay = options.weightDecay;
    this.clipGradient = options.clipGradient;
    this.clipNorm = options.clipNorm;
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
    return new Optimizer(mx, parameters, learningRate, o, new UpdateRule.Sgd(o.momentum));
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
    AdamOptions o = new AdamOptions(1e-8);
    options.accept(o);
    return new Optimizer(
        mx, parameters, learningRate, o, new UpdateRule.Adam(o.beta1, o.beta2, o.epsilon, false));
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
   * {@return Adam, whose weight decay shrinks the parameters directly} As in Gluon, there is none
   * unless {@link AdamOptions#weightDecay} sets it.
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   */
  public static Optimizer adamW(MX mx, Map<String, NDArray> parameters, double learningRate) {
    return adamW(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return Adam, whose weight decay shrinks the parameters directly} As in Gluon, there is none
   * unless {@link AdamOptions#weightDecay} sets it.
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer adamW(
      MX mx, Map<String, NDArray> parameters, double learningRate, Consumer<AdamOptions> options) {
    AdamOptions o = new AdamOptions(1e-6);
    options.accept(o);
    return new Optimizer(
        mx, parameters, learningRate, o, new UpdateRule.Adam(o.beta1, o.beta2, o.epsilon, true));
  }

  /**
   * {@return Adam, whose weight decay shrinks the parameters directly} As in Gluon, there is none
   * unless {@link AdamOptions#weightDecay} sets it.
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   */
  public static Optimizer adamW(MX mx, Collection<NDArray> parameters, double learningRate) {
    return adamW(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return Adam, whose weight decay shrinks the parameters directly} As in Gluon, there is none
   * unless {@link AdamOptions#weightDecay} sets it.
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer adamW(
      MX mx, Collection<NDArray> parameters, double learningRate, Consumer<AdamOptions> options) {
    return adamW(mx, numbered(parameters), learningRate, options);
  }

  /**
   * {@return RMSProp, which divides each gradient by its running root mean square}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   */
  public static Optimizer rmsProp(MX mx, Map<String, NDArray> parameters, double learningRate) {
    return rmsProp(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return RMSProp, which divides each gradient by its running root mean square}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, by the names under which their state is saved
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer rmsProp(
      MX mx,
      Map<String, NDArray> parameters,
      double learningRate,
      Consumer<RmsPropOptions> options) {
    RmsPropOptions o = new RmsPropOptions();
    options.accept(o);
    return new Optimizer(
        mx,
        parameters,
        learningRate,
        o,
        o.centered
            ? new UpdateRule.CenteredRmsProp(o.rho, o.epsilon, o.momentum)
            : new UpdateRule.RmsProp(o.rho, o.epsilon));
  }

  /**
   * {@return RMSProp, which divides each gradient by its running root mean square}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   */
  public static Optimizer rmsProp(MX mx, Collection<NDArray> parameters, double learningRate) {
    return rmsProp(mx, parameters, learningRate, options -> {});
  }

  /**
   * {@return RMSProp, which divides each gradient by its running root mean square}
   *
   * @param mx owns its state
   * @param parameters the arrays to train, whose state is saved by position
   * @param learningRate at least 0
   * @param options sets the options
   */
  public static Optimizer rmsProp(
      MX mx,
      Collection<NDArray> parameters,
      double learningRate,
      Consumer<RmsPropOptions> options) {
    return rmsProp(mx, numbered(parameters), learningRate, options);
  }

  /**
   * Updates each parameter whose gradient has been written since its last step.
   *
   * @throws IllegalStateException if there is no such parameter, or {@link Options#clipNorm} meets
   *     a gradient that is not finite; nothing is then changed
   */
  public void step() {
    step(1);
  }

  /**
   * As {@link #step()}, with the gradients divided by a batch size, for a loss that is a sum.
   *
   * @param batchSize at least 1
   * @throws IllegalStateException as {@link #step()} does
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
    double scale = 1.0 / batchSize;
    if (Double.isFinite(clipNorm)) {
      scale = Math.min(scale, clipNorm / GradientNorm.of(scope, due));
    }
    Stride stride = new Stride(rateAt(steps + 1), scale, clipGradient, weightDecay);
    due.forEach(parameter -> parameter.update(scope, rule, stride));
    steps++;
  }

  private double rateAt(long step) {
    double factor = schedule.factor(step);
    if (!(factor >= 0 && Float.isFinite((float) (learningRate * factor)))) {
      throw new IllegalStateException(
          "A schedule's factor must be at least 0 and leave the rate finite, but at step %s it is %s"
              .formatted(step, factor));
    }
    return learningRate * factor;
  }

  /** {@return how many steps have been taken, with those before a {@link #restore(Map) restore}} */
  public synchronized long steps() {
    return steps;
  }

  /**
   * Sets the gradients to zero, which those attached with {@link dev.typedmx.GradMode#ADD} need.
   */
  public synchronized void zeroGrad() {
    parameters.forEach(parameter -> parameter.zeroGradient(scope));
  }

  /** {@return the learning rate, times the schedule's factor for the latest step} */
  public synchronized double learningRate() {
    return rateAt(steps);
  }

  /**
   * Changes the learning rate for the steps to come. A schedule multiplies it, and keeps its place.
   *
   * @param learningRate at least 0
   */
  public synchronized void setLearningRate(double learningRate) {
    this.learningRate = Range.NOT_NEGATIVE.check("learningRate", learningRate);
  }

  /**
   * {@return a copy of the learning rate, the counts of steps and the running averages} It has
   * neither the parameters nor the options, so give the next optimizer the same schedule.
   *
   * <table class="striped">
   * <caption>The arrays of a state</caption>
   * <tr><th>Name<th>Value
   * <tr><td>{@code typedmx_KIND_format}<td>The format's version, 2. KIND is the method that made the optimizer, such as {@code adamW}.
   * <tr><td>{@code learning_rate}<td>The rate before the schedule's factor
   * <tr><td>{@code steps}<td>The place in the schedule. Format 1 lacks it, and the largest of the next is taken.
   * <tr><td>{@code steps:NAME}<td>How many steps the parameter has taken
   * <tr><td>{@code momentum:NAME}, {@code mean:NAME}, {@code variance:NAME}, {@code float32:NAME}<td>Its running averages and float32 copy, once it has taken a step
   * </table>
   *
   * @param mx owns the arrays
   */
  public synchronized Map<String, NDArray> state(MX mx) {
    return StepScope.compute(
        scope,
        s -> {
          Map<String, NDArray> state =
              OptimizerState.of(s, rule, new Position(learningRate, steps), parameters);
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
    Position position = OptimizerState.restore(scope, rule, parameters, state);
    learningRate = position.rate();
    steps = position.steps();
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
