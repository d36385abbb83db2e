package dev.typedmx.internal.api.model;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.internal.Bridge;
import dev.typedmx.internal.NativeGraph;
import dev.typedmx.internal.Settings;
import dev.typedmx.internal.Trace;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** Shares a network among threads, with a {@link Lane} for each run that the engine can overlap. */
public final class Predictor {
  private static final String ENGINE_THREADS = Settings.get("MXNET_CPU_WORKER_NTHREADS", "1");
  private static final int LANES =
      ENGINE_THREADS.matches("[1-9]\\d{0,3}") ? Integer.parseInt(ENGINE_THREADS) : 1;

  private final Network network;
  private final NativeGraph compiler;
  private final Forms forms;
  private final Semaphore turns = new Semaphore(LANES, true);
  private final Deque<Lane> idle = new ConcurrentLinkedDeque<>();

  /** Gives the library the graph. {@link #handle} then needs an owner. */
  public Predictor(Network network) {
    this.network = network;
    forms = Forms.of(network);
    compiler = NativeGraph.of(forms.plain());
  }

  /** Frees all that was compiled, when it is closed. */
  public NativeGraph handle() {
    return compiler;
  }

  /** See {@code Model.predict}. */
  public List<NDArray> predict(MX mx, Map<String, NDArray> inputs) {
    if (Trace.isOpenIn(mx)) {
      throw new IllegalStateException(
          "predict cannot be traced. Call forward, which adds the model's layers to the trace.");
    }
    Map<String, NDArray> given = network.accept(inputs);
    try (MX inference = mx.paused()) {
      // An input's own failure is not the model's, and waiting for it should keep no one out.
      given.values().forEach(input -> Bridge.get().handle(input).await());
      List<NDArray> outputs = inLane(inference, given);
      outputs.forEach(mx::adopt);
      return outputs;
    }
  }

  private List<NDArray> inLane(MX mx, Map<String, NDArray> inputs) {
    turns.acquireUninterruptibly();
    Lane warm = idle.pollFirst();
    Lane lane = warm != null ? warm : new Lane(network, compiler, forms);
    try {
      return lane.run(mx, inputs);
    } catch (MXNetException e) {
      throw Failures.explain(Lane.CALL, inputs, e);
    } finally {
      idle.addFirst(lane);
      turns.release();
    }
  }
}
