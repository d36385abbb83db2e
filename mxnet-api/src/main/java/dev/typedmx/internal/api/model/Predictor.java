package dev.typedmx.internal.api.model;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.graph.NativeGraph;
import dev.typedmx.internal.load.Environment;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Shares a network among threads, with a {@link GraphRunner} for each run that the engine can
 * overlap.
 */
public final class Predictor {
  private static final String ENGINE_THREADS = Environment.get("MXNET_CPU_WORKER_NTHREADS", "1");
  private static final int RUNNERS =
      ENGINE_THREADS.matches("[1-9]\\d{0,3}") ? Integer.parseInt(ENGINE_THREADS) : 1;

  private final Network network;
  private final NativeGraph compiler;
  private final boolean staged;
  private final boolean wary;
  private final Semaphore turns = new Semaphore(RUNNERS, true);
  private final Deque<BiFunction<Scope, Map<String, NDArray>, List<NDArray>>> idle =
      new ConcurrentLinkedDeque<>();

  /** Gives the library the graph. {@link #handle} then needs an owner. */
  public Predictor(Network network) {
    this(network, true);
  }

  private Predictor(Network network, boolean wary) {
    this.network = network;
    this.wary = wary;
    staged = !Stages.isOnePart(network.served);
    compiler = NativeGraph.of(GraphWriter.json(network.served));
  }

  /** One that gives what a lower precision computes, however far off that is. */
  public static Predictor forMeasuring(Network network) {
    return new Predictor(network, false);
  }

  /** Frees all that was compiled, when it is closed. */
  public NativeGraph handle() {
    return compiler;
  }

  /** See {@code Model.predict}. */
  public List<NDArray> predict(Scope mx, Map<String, NDArray> inputs) {
    if (Scopes.isTracing(mx)) {
      throw new IllegalStateException(
          "predict cannot be traced. Call forward, which adds the model's layers to the trace.");
    }
    return run(mx, GraphRunner.CALL, network.accept(inputs));
  }

  /** Predicts for accepted inputs. Errors have the name of the caller's method. */
  List<NDArray> run(Scope mx, String call, Map<String, NDArray> given) {
    try (StepScope inference = StepScope.inference(mx)) {
      // An input's own failure is not the model's, and waiting for it should keep no one out.
      given.values().forEach(input -> NDArrays.await(input));
      List<NDArray> outputs = explained(call, given, () -> inTurn(inference, given));
      outputs.forEach(mx::adopt);
      return outputs;
    }
  }

  /** See {@code Model.profile}. */
  public String profile(Scope mx, Map<String, NDArray> inputs) {
    if (Scopes.isTracing(mx)) {
      throw new IllegalStateException("profile cannot be traced");
    }
    Map<String, NDArray> given = network.accept(inputs);
    // What is compiled for it is freed with this, and not kept with the model.
    NativeGraph own = NativeGraph.of(GraphWriter.json(network.served));
    try (StepScope inference = StepScope.inference(mx)) {
      given.values().forEach(input -> NDArrays.await(input));
      return explained(
          "profile",
          given,
          () -> Profile.of(inference, new StagedRunner(network, own, wary), given));
    } finally {
      own.close();
    }
  }

  /** Runs the network for accepted inputs, and words a failure in the caller's terms. */
  <T> T explained(String call, Map<String, NDArray> inputs, Supplier<T> run) {
    try {
      return run.get();
    } catch (IllegalArgumentException e) {
      throw network.types.explain(inputs, e);
    } catch (MXNetException e) {
      throw network.types.explain(inputs, Failures.explain(call, inputs, e));
    }
  }

  private List<NDArray> inTurn(Scope mx, Map<String, NDArray> inputs) {
    turns.acquireUninterruptibly();
    BiFunction<Scope, Map<String, NDArray>, List<NDArray>> runner = idle.pollFirst();
    if (runner == null) {
      runner =
          staged
              ? new StagedRunner(network, compiler, wary)::run
              : new GraphRunner(network, compiler, wary)::run;
    }
    try {
      return runner.apply(mx, inputs);
    } finally {
      idle.addFirst(runner);
      turns.release();
    }
  }
}
