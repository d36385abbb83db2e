package dev.typedmx.api;

import java.util.LinkedHashMap;
import java.util.Map;

/** The settings that {@link MX#configure} takes. Each stands for one of MXNet's variables. */
public final class EngineOptions {
  final Map<String, String> variables = new LinkedHashMap<>();

  EngineOptions() {}

  /**
   * Sets how many operators can run at once on the CPU: {@code MXNET_CPU_WORKER_NTHREADS}. With
   * one, the default, a small call waits behind a large one.
   *
   * @param count at least 1
   * @return these options
   */
  public EngineOptions engineThreads(int count) {
    return threads("MXNET_CPU_WORKER_NTHREADS", "engineThreads", count);
  }

  /**
   * Sets how many threads one operator can use: {@code OMP_NUM_THREADS}. The default is half the
   * processors.
   *
   * @param count at least 1
   * @return these options
   */
  public EngineOptions opThreads(int count) {
    return threads("OMP_NUM_THREADS", "opThreads", count);
  }

  private EngineOptions threads(String variable, String option, int count) {
    if (count < 1) {
      throw new IllegalArgumentException(option + " must be at least 1, but is " + count);
    }
    variables.put(variable, Integer.toString(count));
    return this;
  }
}
