package dev.typedmx.api;

import dev.typedmx.internal.api.ApiLine;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings that {@link MX#configure} takes. Each stands for one of MXNet's variables. */
public final class EngineOptions {
  final Map<String, String> variables = new LinkedHashMap<>();

  EngineOptions() {}

  /**
   * Sets how many operators can run at once on the CPU: {@code MXNET_CPU_WORKER_NTHREADS}. With
   * one, the default, a small call waits behind a large one. A model runs this many predictions at
   * once.
   *
   * @param count at least 1
   * @return these options
   */
  public EngineOptions engineThreads(int count) {
    return threads("MXNET_CPU_WORKER_NTHREADS", "engineThreads", count);
  }

  /**
   * Sets how many threads one operator can use: {@code OMP_NUM_THREADS}. The default is half the
   * processors, within a container's limit; a large fused {@link Model} gets all the real cores. A
   * count that is set here or in the variable holds for all work.
   *
   * @param count at least 1
   * @return these options
   */
  public EngineOptions opThreads(int count) {
    return threads("OMP_NUM_THREADS", "opThreads", count);
  }

  /**
   * Sets whether operators on the CPU use the oneDNN library: {@code MXNET_ONEDNN_ENABLED}, or on
   * MXNet 1.9 {@code MXNET_MKLDNN_ENABLED}. They do by default. Without it convolutions are several
   * times slower, but a graph that oneDNN fails on runs.
   *
   * @param enabled whether to use it
   * @return these options
   */
  public EngineOptions oneDnn(boolean enabled) {
    variables.put("MXNET_" + ApiLine.LINE.oneDnnName() + "_ENABLED", enabled ? "1" : "0");
    return this;
  }

  /**
   * Sets whether {@link Model#predict} may merge convolutions with the layers that follow them:
   * {@code MXNET_SUBGRAPH_BACKEND}. It may by default, which is faster, holds another copy of the
   * weights, and changes the last digits of results.
   *
   * @param enabled whether it may
   * @return these options
   */
  public EngineOptions fusion(boolean enabled) {
    variables.put("MXNET_SUBGRAPH_BACKEND", enabled ? ApiLine.LINE.oneDnnName() : "NONE");
    return this;
  }

  private EngineOptions threads(String variable, String option, int count) {
    if (count < 1) {
      throw new IllegalArgumentException(option + " must be at least 1, but is " + count);
    }
    variables.put(variable, Integer.toString(count));
    return this;
  }
}
